package row

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Measure adds the bytes that each column takes in the loaded rows to sizes, as Span.ColumnBytes counts them.
func (d *Decoder) Measure(sizes []int64) error {
	for c, f := range d.schema {
		if f.Type.Lane() != types.BytesLane {
			sizes[c] += int64(f.Type.Width() * d.rows.Len())
		}
	}
	for _, extent := range d.rows.Extents {
		at := extent.Start + d.fixed
		for _, c := range d.varying {
			value, ok := varyingAt(d.rows.Data[:extent.End], at)
			if !ok {
				return damaged()
			}
			sizes[c] += int64(value.End - at)
			at = value.End
		}
	}
	return nil
}

// Explain returns the spans that cover one encoded row, which lies at offset in its file.
func Explain(schema types.Schema, encoded []byte, offset int64) ([]source.Span, error) {
	d := NewDecoder(schema)
	if err := d.Load(Rows{encoded, []vector.Extent{{End: uint32(len(encoded))}}}); err != nil {
		return nil, err
	}
	spans := []source.Span{source.NewSpan(source.SpanField, phrase.T("null bitmap"), offset, int64(d.bitmap))}
	at := d.bitmap
	var v vector.Vector
	for _, varying := range []bool{false, true} {
		for c, f := range schema {
			if (f.Type.Lane() == types.BytesLane) != varying {
				continue
			}
			if err := d.Read(c, nil, &v); err != nil {
				return nil, err
			}
			end := at + uint32(f.Type.Width())
			if varying {
				end = d.progress[0].at
			}
			span := source.NewSpan(source.SpanValues, f.Name, offset+int64(at), int64(end-at))
			span.Column = c
			span.Facts = []source.Fact{{Name: phrase.T("value"), Value: shortText(&v)}}
			spans = append(spans, span)
			at = end
		}
	}
	if int(at) != len(encoded) {
		return nil, damaged()
	}
	return spans, nil
}

func shortText(v *vector.Vector) string {
	const longest = 80
	if v.IsNull(0) {
		return "NULL"
	}
	text := []rune(string(v.AppendText(nil, 0)))
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	return string(text)
}
