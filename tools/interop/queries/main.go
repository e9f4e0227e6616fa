// Command queries writes random tables into a folder as Parquet, each with a file of random queries on it.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/scan/scantest"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: queries FOLDER")
	}
	tabletest.TimesOfDay = true
	for i, t := range tabletest.Types {
		columnTypes := []types.Type{t, t, tabletest.Types[i%4], tabletest.Types[(7*i+5)%len(tabletest.Types)]}
		// DuckDB can't compare a timestamp in nanoseconds with a far date, or with an instant.
		if nanos := (types.Type{Kind: types.Timestamp, Scale: 9}); slices.Contains(columnTypes, nanos) {
			columnTypes = slices.DeleteFunc(columnTypes, func(t types.Type) bool { return t.HasDate() && t != nanos })
		}
		rows := tabletest.Random(uint64(i), 120, columnTypes...)
		if err := write(filepath.Join(os.Args[1], fmt.Sprint(i)), rows.View(), uint64(i)); err != nil {
			log.Fatal(err)
		}
	}
}

func write(path string, rows table.View, seed uint64) error {
	var file bytes.Buffer
	w := tabletest.Must(parquet.Definition.NewWriter(&file, rows.Schema, source.Options{}))
	for group := range rows.Batches(25) {
		if err := w.Write(group); err != nil {
			return err
		}
	}
	tabletest.Must(w.Close())
	var texts []string
	for _, q := range scantest.Queries(rows, seed, 40) {
		texts = append(texts, q.SQL)
	}
	if err := os.WriteFile(path+".parquet", file.Bytes(), 0o600); err != nil {
		return err
	}
	return os.WriteFile(path+".json", tabletest.Must(json.Marshal(texts)), 0o600)
}
