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
	"github.com/scanlab/scanlab/core/engine/format/optional"
	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/jobs"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// headBytes is how much of a file's start tells its format.
const headBytes = 512

// openAhead returns the first of some files, or the first few where several cores can read their footers.
// It has read the footer of each whose name or end gives its format.
func (o *opener) openAhead(files []store.File) ([]*file, error) {
	const filesPerWorker = 64
	n := 1
	if o.survey.Workers > 1 && store.IsLocal(files[0].Blob) {
		n = min(len(files), filesPerWorker*o.survey.Workers)
	}
	opened := make([]*file, n)
	err := jobs.Each(n, o.survey.Workers, func(i int) error {
		f := &file{File: source.File{File: files[i]}}
		// A scan never reads the start of a file that has a footer, and a server should send only what a scan reads.
		if d := formatByNameOrTail(files[i]); d != nil && f.openStored(d, o.calendar) == nil {
			f.namedFormat = d
		}
		opened[i] = f
		return nil
	})
	return opened, err
}

// open reads the footer or surveys the text of a file from openAhead, and returns its format's name.
// The content counts more than the extension.
func (o *opener) open(f *file) (string, error) {
	if f.namedFormat != nil {
		return f.namedFormat.Name, nil
	}
	head, err := text.Wrapping{}.Head(f.Blob, headBytes)
	if err != nil {
		return "", err
	}
	if d := selfDescribing(head); d != nil {
		// A CSV file may start with ORCID.
		if err := f.openStored(d, o.calendar); err == nil || isBinary(head) || extension(f.Path) == d.Extension {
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

// formatByNameOrTail returns the self-describing format that a file's extension or last bytes name, or nil.
func formatByNameOrTail(f store.File) *source.Definition {
	const tailBytes = 8
	at := slices.IndexFunc(format.All, func(d *source.Definition) bool { return d.Extension == extension(f.Path) })
	if at >= 0 && format.All[at].Magic != "" {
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
	if bytes.HasPrefix(head, []byte(optional.ArrowStreamMagic)) {
		return format.Named(optional.Arrow.Name)
	}
	for _, d := range format.All {
		if d.Magic != "" && bytes.HasPrefix(head, []byte(d.Magic)) {
			return d
		}
	}
	return nil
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
