package transfer

// The tests are in another package, because they use the server, which imports this one.
const (
	MaxRowsPerRequest = maxRowsPerRequest
	MaxBodyBytes      = maxBodyBytes
	ScanStep          = scanStep
)

func (im Import) InHeatsOf(rows int) Import {
	im.heatRows = rows
	return im
}
