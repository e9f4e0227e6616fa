package input

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/format/csv"
	"github.com/scanlab/scanlab/core/engine/format/jsonl"
	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// headBytes is how much of a file's start tells its format.
const headBytes = 512

// open reads a file's footer or surveys its text, and returns its format's name. Content counts before the extension.
func (o *opener) open(f *file) (string, error) {
	// A scan never reads the start of a file that has a footer, and a server should send only what a scan reads.
	if d := announced(f.File.File); d != nil && f.openStored(d) == nil {
		return d.Name, nil
	}
	head, err := text.Wrapping{}.Head(f.Blob, headBytes)
	if err != nil {
		return "", err
	}
	if d := selfDescribing(head); d != nil {
		// A CSV file may start with ORCID.
		if err := f.openStored(d); err == nil || isBinary(head) || extension(f.Path) == d.Extension {
			return d.Name, err
		}
	}
	w := text.Wrapping{Codec: codec.Detect(head), Budget: o.budget}
	if w.Codec != codec.None {
		if head, err = w.Head(f.Blob, headBytes); err != nil {
			return "", err
		}
		o.survey.Note(phrase.T("Compression"), w.Codec.String())
	}
	encoding := text.MarkedEncoding(head)
	if encoding == "" {
		encoding = o.encoding
	}
	if encoding != "" && encoding != "utf-8" {
		w.Encoding = encoding
		if head, err = w.Head(f.Blob, headBytes); err != nil {
			return "", err
		}
		o.survey.Note(phrase.T("Encoding"), encoding)
	}
	return o.openText(f, w, head)
}

// announced returns the self-describing format that a file's extension or last bytes name, or nil.
func announced(f store.File) *source.Definition {
	const tailBytes = 8
	if at := slices.IndexFunc(format.All, func(d *source.Definition) bool { return d.Extension == extension(f.Path) }); at >= 0 && format.All[at].Magic != "" {
		return format.All[at]
	} else if at >= 0 || f.Blob.Size() < tailBytes {
		return nil
	}
	// An error here comes again when the file's start is read.
	tail, _ := store.Unmetered(f.Blob).Read(store.Range{Offset: f.Blob.Size() - tailBytes, Length: tailBytes}, store.Metadata)
	for _, d := range format.All {
		if d.Magic != "" && bytes.Contains(tail, []byte(d.Magic)) {
			return d
		}
	}
	return nil
}

func selfDescribing(head []byte) *source.Definition {
	for _, d := range format.All {
		if d.Magic != "" && bytes.HasPrefix(head, []byte(d.Magic)) {
			return d
		}
	}
	return nil
}

func (f *file) openStored(d *source.Definition) error {
	f.Format = d.Format(nil, source.Options{})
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

// errBlank stands for a file of a folder whose text is empty, or only line ends.
var errBlank = errors.New("the file is blank")

func (o *opener) openText(f *file, w text.Wrapping, head []byte) (name string, err error) {
	whole := len(head) < headBytes
	head = bytes.TrimLeft(bytes.TrimPrefix(head, []byte(text.ByteOrderMark)), " \t\r\n")
	if len(head) == 0 && whole && o.survey.Several {
		return "", errBlank
	}
	if o.format == "" {
		if err := refuse(f.Path, head); err != nil {
			return "", err
		}
	}
	if o.format == "json" || o.format == "" && isJSON(f.Path, head) {
		name = jsonl.Definition.Name
		if bytes.HasPrefix(head, []byte("[")) {
			name = "json"
		}
		f.draft, err = jsonl.Survey(&o.survey, f.File.File, w)
		return name, err
	}
	f.draft, err = csv.Survey(&o.survey, f.File.File, w)
	return csv.Definition.Name, err
}

// withoutCodec returns a file's name without its folders and the extension of any codec.
func withoutCodec(name string) string {
	name = path.Base(name)
	for _, packed := range []string{".gz", ".gzip", ".zst", ".zstd", ".lz4", ".sz"} {
		if strings.EqualFold(path.Ext(name), packed) {
			name = name[:len(name)-len(packed)]
		}
	}
	return name
}

// extension returns a file's extension in lower case, under that of any codec.
func extension(name string) string { return strings.ToLower(path.Ext(withoutCodec(name))) }

// stem returns a file's name without its folders and extensions.
func stem(name string) string {
	name = withoutCodec(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

var jsonExtensions = []string{".json", ".jsonl", ".ndjson"}

func isJSON(name string, head []byte) bool {
	inner := bytes.TrimLeft(head, "[ \t\r\n\x1E")
	if bytes.HasPrefix(inner, []byte("{")) {
		return len(inner) == 1 || bytes.ContainsAny(inner[1:2], "\"} \t\r\n") || slices.Contains(jsonExtensions, extension(name))
	}
	return slices.Contains(jsonExtensions, extension(name))
}

// isBinary allows the few control characters that stray into text, and the one that separates Hive's fields.
func isBinary(head []byte) bool {
	controls := 0
	for _, c := range head {
		controls += table.Bit[int](c < '\t' && c != 0x01 || c > '\r' && c < 0x1A)
	}
	return controls > 1 && controls*32 > len(head)
}

// refuse says what a file is, if it is no table of text.
func refuse(name string, head []byte) error {
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	for _, d := range format.All {
		if d.Magic != "" && starts(d.Magic) && isBinary(head) {
			return phrase.Errorf("this %s file is compressed as a whole, so its parts can't be read apart; decompress it first", d.Name)
		} else if d.Magic != "" && extension(name) == d.Extension && !starts("PARE") && !starts("version https://git-lfs") {
			return phrase.Errorf("this is named as a %s file but does not start as one, so it is damaged or of another kind; if it is text, set the read option format=csv or format=json", d.Name)
		}
	}
	binary, lower := isBinary(head), bytes.ToLower(head)
	switch {
	case binary && starts("PARE"):
		return phrase.Errorf("this Parquet file is encrypted, and Scanlab has no keys; save a copy without encryption")
	case starts(zipMagic):
		return phrase.Errorf("this is a zip archive or a workbook among other files, or inside another archive; unpack it, or open it alone")
	case starts("\xD0\xCF\x11\xE0"):
		return workbookError()
	case starts("BZh") && bytes.Contains(head, []byte("1AY&SY")), starts("\xFD7zXZ"), starts("7z\xBC\xAF"):
		return phrase.Errorf("this file is compressed in a way that Scanlab doesn't read; unpack it, or use gzip or zstd")
	case starts("ARROW1\x00"), starts("Obj\x01"), starts("SQLite format 3"), binary && bytes.Contains(head[:min(len(head), 12)], []byte("DUCK")):
		return phrase.Errorf("this is an Arrow, Avro or database file, which Scanlab doesn't read; export its table as Parquet or CSV")
	case starts("version https://git-lfs"):
		return phrase.Errorf("this is a Git LFS pointer and not the file itself; fetch the file with git lfs pull")
	case bytes.HasPrefix(lower, []byte("<!doctype html")), bytes.HasPrefix(lower, []byte("<html")), starts("<?xml"), starts("%PDF-"):
		return phrase.Errorf("this is a web page or a document, not a table; if it came from a link, use the link to the raw file")
	case binary && bytes.Count(head, []byte{0})*3 > len(head) && !isBinary(bytes.ReplaceAll(head, []byte{0}, nil)) && !bytes.Contains(head, []byte{0, 0}):
		return spell.Ask(phrase.T("every other byte is zero, so this looks like UTF-16 without its byte order mark; set the read option encoding=utf-16le or encoding=utf-16be"), "encoding=utf-16le", "encoding=utf-16be")
	case binary:
		return phrase.Errorf("this is not a kind of file that Scanlab reads: it starts with the bytes % X; it reads CSV, TSV, JSON Lines, JSON arrays, Parquet and ORC", head[:min(8, len(head))])
	}
	return nil
}

func workbookError() error {
	return phrase.Errorf("this is a spreadsheet's workbook or another office document, which Scanlab doesn't read; " +
		"save the sheet as CSV")
}
