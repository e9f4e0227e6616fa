package input

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// openStored reads the footer of a file in a self-describing format.
func (f *file) openStored(d *source.Definition, calendar string) error {
	f.Format = d.Format(nil, source.Options{})
	if dated, ok := f.Format.(interface{ WithCalendar(string) source.Format }); ok {
		f.Format = dated.WithCalendar(calendar)
	}
	r, err := f.Format.Open(store.Unmetered(f.Blob))
	if err != nil {
		return err
	}
	f.schema, f.Units = r.Schema(), source.Units{}
	if signed, ok := r.(interface{ Writer() string }); ok {
		writer := strings.ToLower(signed.Writer())
		f.writer = &writer
	}
	if surveyed, ok := r.(interface{ NeedsSurvey() bool }); ok {
		f.needsSurvey = surveyed.NeedsSurvey()
	}
	if cautioner, ok := r.(interface{ Cautions() ([]source.Fact, error) }); ok {
		if f.cautions, err = cautioner.Cautions(); err != nil {
			return err
		}
	}
	for group, info := range r.Groups() {
		if info.Rows < 0 {
			info.Rows = 0
			err = eachBatch(r, source.Request{Group: group}, func(_ source.Cursor, rows int) error {
				info.Rows += int64(rows)
				return nil
			})
		}
		if err != nil {
			return err
		}
		f.Units = source.Units{Rows: f.Units.Rows + info.Rows, Groups: group + 1, Pages: f.Units.Pages + info.Pages}
	}
	return nil
}

func eachBatch(r source.Reader, request source.Request, visit func(c source.Cursor, rows int) error) error {
	cursor, err := r.Scan(request)
	for err == nil {
		var rows int
		rows, err = cursor.Next()
		if rows == 0 {
			break
		}
		err = visit(cursor, rows)
	}
	return err
}
