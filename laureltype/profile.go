package laureltype

import "encoding/json"

// Profile describes a member, for all boards.
type Profile struct {
	Name      string          `json:"name,omitzero"`       // up to 256 bytes
	AvatarURL string          `json:"avatar_url,omitzero"` // http or https, up to 2 KiB
	URL       string          `json:"url,omitzero"`        // likewise
	Data      json.RawMessage `json:"data,omitzero"`       // a JSON object of up to 2 KiB

	NameLocked bool `json:"name_locked,omitzero"` // the player may not rename themselves
}
