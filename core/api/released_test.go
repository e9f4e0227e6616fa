package api_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

// releasedFolder holds one table in every layout, as the command of commit 550e43c wrote it. Never write these files again.
const releasedFolder = "../testdata/released-1"

// releasedTable is what that commit read from some of the files.
type releasedTable struct {
	Files   map[string]string // The layout line of each.
	Columns []string          // Each name and its type.
	Rows    [][]*string
}

func TestFilesOfTheFirstReleaseOpenWhole(t *testing.T) {
	var tables []releasedTable
	if err := json.Unmarshal(tabletest.Must(os.ReadFile(filepath.Join(releasedFolder, "expected.json"))), &tables); err != nil {
		t.Fatal(err)
	}
	engine := apitest.NewEngine(nil, openIn(releasedFolder))
	ask := func(t *testing.T, input, sql string) api.QueryResult {
		t.Helper()
		return apitest.Result[api.QueryResult](t, engine, "query", fmt.Sprintf(`{"input": %q, "sql": %q}`, input, sql))
	}
	for _, want := range tables {
		var names []string
		for _, column := range want.Columns {
			name, _, _ := strings.Cut(column, " ")
			names = append(names, name)
		}
		selection := `SELECT "` + strings.Join(names, `", "`) + `" FROM t`
		for input := range want.Files {
			t.Run(input, func(t *testing.T) {
				var columns []string
				for _, column := range ask(t, input, "SELECT * FROM t").Columns {
					columns = append(columns, column.Name+" "+column.Type)
				}
				slices.Sort(columns)
				if !slices.Equal(columns, want.Columns) {
					t.Fatalf("the columns are\n%q, want\n%q", columns, want.Columns)
				}
				checkRows(t, ask(t, input, selection+" ORDER BY id").Rows, want.Rows)
				// Each row is also found through the file's statistics, filters and indexes.
				for id, row := range want.Rows {
					day := *row[slices.Index(names, "day")]
					checkRows(t, ask(t, input, fmt.Sprintf("%s WHERE id = %d", selection, id)).Rows, [][]*string{row})
					checkRows(t, ask(t, input, fmt.Sprintf("%s WHERE day = '%s'", selection, day)).Rows, [][]*string{row})
				}
			})
		}
	}
}

func checkRows(t *testing.T, got, want [][]*string) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got\n%s\nwant\n%s", tabletest.Must(json.Marshal(got)), tabletest.Must(json.Marshal(want)))
	}
}
