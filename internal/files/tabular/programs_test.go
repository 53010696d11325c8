package tabular

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The workbooks in testdata were written by the programs that they are named after.
func TestWorkbooksOfOtherPrograms(t *testing.T) {
	var columns []Column
	for name := range strings.FieldsSeq("member score club share at double") {
		columns = append(columns, Column{Name: name, Required: true})
	}
	uncalculated := []any{"=D3*2", "=D4*2", "=D5*0"}
	for name, doubles := range map[string][]any{"openpyxl": uncalculated, "xlsxwriter": uncalculated, "libreoffice": {1.43, 0.14, 0}} {
		file, err := Open(t.Context(), "testdata/"+name+".xlsx", Options{})
		must(t, err)
		defer file.Close()
		table, err := file.Table(columns)
		must(t, err)
		var got strings.Builder
		for row, err := range table.Rows() {
			must(t, err)
			for _, cell := range row.Cells {
				if cell.Rounded {
					cell.Text = "rounded"
				}
				got.WriteString(cell.Text + "|")
			}
			got.WriteString("\n")
		}
		want := fmt.Sprintf("007|0:39:58.500|Oslo|71.5|2026-03-27|%v|\n"+
			"Zoë 😀|1:00:07|Oslo|7|2026-03-28|%v|\n"+
			"rounded|25:00:00|R&D|100|2026-03-29|%v|\n", doubles...)
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAnOpenDocumentIsNamedAsSuch(t *testing.T) {
	content, err := os.ReadFile("testdata/libreoffice.ods")
	must(t, err)
	if _, err := read(t, string(content), Options{}); err == nil || !strings.Contains(err.Error(), ".ods; save it as .xlsx") {
		t.Errorf("got %v", err)
	}
}
