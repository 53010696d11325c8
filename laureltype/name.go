package laureltype

import (
	"bytes"
	"encoding/json"
)

// Name returns the name to show for an entry: the one in its Data, else its Profile's, else "". An import puts a name
// in the data when the profile is somebody else's, as when a race's bib numbers come round again.
func (e Entry) Name() string {
	if bytes.Contains(e.Data, []byte(`"name"`)) { // spares most entries the decoding
		var data map[string]json.RawMessage
		var name string
		if json.Unmarshal(e.Data, &data) == nil && json.Unmarshal(data["name"], &name) == nil && name != "" {
			return name
		}
	}
	if e.Profile == nil {
		return ""
	}
	return e.Profile.Name
}
