package encodings

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Fallback is the pages of a column in a real Parquet file with no codec. Every figure is measured.
type Fallback struct {
	// Parts holds those of "dictionary", "codes" and "plain" that the chunk has, in that order.
	Parts []ChunkPart `json:"parts"`
	Size  ColumnSize  `json:"size"`
	// Outcome is "fits", "falls back" or "unused".
	Outcome string `json:"outcome"`
	Summary string `json:"summary"`
}

// ChunkPart is the pages of one kind, with their headers.
type ChunkPart struct {
	Kind  string `json:"kind"`
	Pages int    `json:"pages"`
	// Count is the values, or a dictionary's entries.
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
}

// fallbackAt writes a view of one column with a dictionary of at most about limit bytes; 0 leaves that to the writer.
func fallbackAt(view table.View, limit int) (*Fallback, error) {
	pages, err := writePages(view, limit)
	if err != nil {
		return nil, err
	}
	dictionary := ChunkPart{Kind: "dictionary"}
	coded := ChunkPart{Kind: "codes"}
	plain := ChunkPart{Kind: "plain"}
	for _, page := range pages {
		part := &plain
		if page.Kind == source.SpanDictionary {
			part = &dictionary
		} else if slices.Contains(page.Facts, source.Fact{Name: phrase.T("encoding"), Value: meta.RLEDictionary.String()}) {
			part = &coded
		}
		part.Pages++
		part.Count += int(page.Rows.End - page.Rows.Start)
		part.Bytes += page.Length
	}
	dictionary.Count = countValues(valuesOf(view.Slice(0, coded.Count))).distinct
	f := &Fallback{
		Parts:   slices.DeleteFunc([]ChunkPart{dictionary, coded, plain}, func(p ChunkPart) bool { return p.Pages == 0 }),
		Size:    sizeOf(int(dictionary.Bytes+coded.Bytes+plain.Bytes), view.Len()),
		Outcome: "unused",
	}
	entries := phrase.N(dictionary.Count, "%s entry", "%s entries")
	switch {
	case !slices.Contains(parquet.Encodings(view.Schema[0].Type), parquet.Dictionary):
		f.Summary = phrase.T("This type has no dictionary encoding, so every page is plain.")
	case dictionary.Pages == 0:
		f.Summary = phrase.T("Too few values repeat for a dictionary to save space, so the writer dropped it and wrote every page plain.")
	case plain.Pages == 0:
		f.Outcome = "fits"
		f.Summary = phrase.F("A dictionary of %s covers the whole chunk, so every page holds codes.", entries)
	default:
		f.Outcome = "falls back"
		f.Summary = phrase.F("The dictionary passed its limit at %s. "+
			"The first %s values stay as codes, and the other %s fall back to plain.",
			entries, phrase.Count(coded.Count), phrase.Count(plain.Count))
	}
	return f, nil
}

func writePages(view table.View, limit int) ([]source.Span, error) {
	var file bytes.Buffer
	w, err := parquet.Definition.NewWriter(&file, view.Schema, source.Options{DictionaryBytes: limit, NoStats: true, NoPageIndex: true})
	if err != nil {
		return nil, err
	}
	writeErr := w.Write(view)
	_, closeErr := w.Close()
	if err := cmp.Or(writeErr, closeErr); err != nil {
		return nil, err
	}
	root, err := parquet.Format{}.Explain(store.Bytes(file.Bytes()))
	if err != nil {
		return nil, err
	}
	return root.Find(source.SpanDictionary, source.SpanPage)
}
