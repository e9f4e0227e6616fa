package layout

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// partitioner finds where ordered rows pass from one folder to the next, and names the folders.
type partitioner struct {
	spec *Spec
	// firstNames maps a folder name in lower case to the first name that had those letters.
	firstNames map[string]string
}

// Part is the rows of one folder.
type Part struct {
	Start, End int
	Folders    []source.Folder
}

// Parts cuts ordered rows into the layout's folders.
func Parts(rows table.View, s *Spec) (parts []Part) {
	p := partitioner{s, map[string]string{}}
	starts := append(p.starts(rows), rows.Len())
	for i, end := range starts[1:] {
		folders, _ := p.folders(rows.Slice(starts[i], end))
		parts = append(parts, Part{starts[i], end, folders})
	}
	return parts
}

// starts lists the rows at which a partition key changes, from row 0 on.
func (p *partitioner) starts(rows table.View) []int {
	starts := []int{0}
	if len(p.spec.Partition) == 0 {
		return starts
	}
	changed := make([]bool, rows.Len())
	var values vector.Vector
	var ids []uint32
	for _, k := range p.spec.Partition {
		readKey(rows, k, &values)
		ids = intern.New(values.Type).Intern(&values, ids)
		for i := 1; i < len(ids); i++ {
			changed[i] = changed[i] || ids[i] != ids[i-1]
		}
	}
	for row, starting := range changed {
		if starting {
			starts = append(starts, row)
		}
	}
	return starts
}

// folders returns the folders of the first of some rows, and their path.
func (p *partitioner) folders(rows table.View) (folders []source.Folder, path string) {
	var first vector.Vector
	for _, k := range p.spec.Partition {
		rows.Slice(0, 1).Read(k.Column, &first)
		field, v := p.spec.Schema[k.Column], first.Value(0)
		f := source.Folder{Column: k.Column, Min: v, Max: v, Hidden: k.Kind == ByPeriod}
		if f.Hidden {
			f.Name = hive.PeriodFolder(field, k.Period, v)
			if !v.Null {
				f.Min.Int, f.Max.Int = hive.PeriodBounds(field.Type, k.Period, v.Int)
			}
		} else {
			f.Name = p.distinct(hive.Folder(field, v))
		}
		folders = append(folders, f)
		path += f.Name + "/"
	}
	return folders, path
}

// distinct escapes a name that differs from an earlier one only in letter case, which Windows and macOS would merge.
func (p *partitioner) distinct(name string) string {
	lower := strings.ToLower(name)
	if first, taken := p.firstNames[lower]; taken && first != name {
		return hive.EscapeAll(name)
	}
	p.firstNames[lower] = name
	return name
}
