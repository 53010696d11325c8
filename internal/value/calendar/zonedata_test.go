package calendar

import (
	"testing"
	"testing/fstest"
	"time"
)

// Vancouver has kept its summer time all year since 2026. Data from before that puts this instant on the 29th.
func TestZonesAreCurrentWhateverTheMachineHas(t *testing.T) {
	zone, err := LoadZone("America/Vancouver")
	if err != nil {
		t.Fatal(err)
	}
	if local := time.Date(2026, 12, 30, 7, 30, 0, 0, time.UTC).In(zone); local.Day() != 30 {
		t.Errorf("with the data of %s it is %s", ZoneData(), local)
	}
}

func TestEveryBuiltInZoneLoads(t *testing.T) {
	names := []string{"UTC", "Asia/Calcutta", "US/Pacific"}
	for _, file := range builtInZones().File {
		names = append(names, file.Name)
	}
	for _, name := range names {
		if _, err := LoadZone(name); err != nil {
			t.Error(err)
		}
	}
	if _, err := LoadZone("America"); err == nil {
		t.Error("a folder was taken for a zone")
	}
}

func TestOnlyNewerDataReplacesTheBuiltIn(t *testing.T) {
	for source, want := range map[string]bool{
		"# version 2999a\n# more": false, "# version 2025b\n": true, "# version unknown\n": true, "": true,
	} {
		if _, isBuiltIn := newerZones(fstest.MapFS{"tzdata.zi": {Data: []byte(source)}}); isBuiltIn != want {
			t.Errorf("%q: built in is %v", source, isBuiltIn)
		}
	}
	if _, isBuiltIn := newerZones(fstest.MapFS{}); !isBuiltIn {
		t.Error("a machine without zones was preferred")
	}
}
