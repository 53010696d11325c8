package wire

// DecodeClaim reads the body of a claim, whose id may be written as a submission's is.
func DecodeClaim(body []byte) (string, error) {
	var claim struct {
		ID id `json:"id"`
	}
	err := Decode(body, &claim)
	return string(claim.ID), err
}
