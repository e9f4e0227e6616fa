package input_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

var week = sync.OnceValue(func() table.View {
	return tabletest.Must(sample.Load("orders/2026-09-07..2026-09-13", nil)).View()
})

// quoteAll quotes every field of a CSV file that has no quotes.
func quoteAll(file []store.File) []store.File {
	text := strings.NewReplacer(`"`, "", ",", `","`, "\n", "\"\r\n\"").Replace(string(file[0].Blob.(store.Bytes)))
	return oneFile(`"` + text[:len(text)-1])
}

func BenchmarkText(b *testing.B) {
	for _, name := range []string{"csv", "quoted", "jsonl"} {
		line := strings.Replace(name, "quoted", "csv", 1)
		files := written(week(), line)
		if name == "quoted" {
			files = quoteAll(files)
		}
		data := tabletest.Must(input.Open(files, "", nil)).Data
		sum := tabletest.Must(scan.Prepare("SELECT sum(net_amount) FROM t", data.Schema))
		spec := tabletest.Must(layout.Parse(line, week().Schema))
		for _, work := range []struct {
			name string
			run  func()
		}{
			{"sum", func() { tabletest.Must(sum.Run(data, scan.Options{})) }},
			{"survey", func() { tabletest.Must(input.Open(files, "", nil)) }},
			{"load", func() { tabletest.Must(scan.Load(data, 1<<30, nil)) }},
			{"explain", func() { tabletest.Must(data.Files[0].Format.Explain(files[0].Blob)) }},
			{"write", func() { tabletest.Must(layout.Build(week(), spec, 1<<30, nil)) }},
		} {
			b.Run(name+"/"+work.name, func(b *testing.B) {
				b.SetBytes(data.Size())
				for b.Loop() {
					work.run()
				}
			})
		}
	}
}
