package script

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
)

var errNotPlain = errors.New("the text is not in a plain dialect")

// findCSVDialect counts the lines above the rows, and finds the separator that splits the first row into the file's columns.
func (g *group) findCSVDialect(head []byte, start int64) bool {
	if start > int64(len(head)) {
		return false
	}
	for line := range bytes.Lines(head[:start]) {
		// Engines differ on whether a line end counts inside quotes, and on a lone CR.
		if bytes.Count(line, []byte(`"`))%2 != 0 || bytes.ContainsRune(bytes.TrimSuffix(line, []byte("\r\n")), '\r') {
			return false
		}
		g.dialect.skip++
	}
	// Characters that are rare in values come first. A wrong choice is found when the rows are compared.
	for _, separator := range []byte("\x01\t|;,~^: ") {
		r := csvReader{in: bufio.NewReaderSize(bytes.NewReader(head[start:]), len(head)+1), separator: separator}
		if r.read(make([]cell, len(g.columns))) == nil {
			g.dialect.separator = separator
			return true
		}
	}
	return false
}

func (d *draft) csvRows(g *group, in *bufio.Reader) plainRows {
	r := &csvReader{in: in, separator: g.dialect.separator}
	r.isLatin1 = d.engine != pyarrow && g.dialect.Encoding != ""
	if d.engine == spark {
		r.refused = "\r\x00" // It turns a CRLF inside quotes into LF, and is told that NUL is null.
	}
	return r.read
}

// csvReader reads only RFC 4180, with one kind of line end. Unlike encoding/csv, it tells an empty field from "".
type csvReader struct {
	in        *bufio.Reader
	separator byte
	lineEnd   string
	// refused holds characters that the engine would change.
	refused string
	// isLatin1 allows only the characters that ISO 8859-1 prints, which Windows-1252 has in the same places.
	isLatin1 bool
}

func (r *csvReader) read(row []cell) error {
	record, err := r.record()
	// Some engines skip an empty line in a file of one column, and others read a null.
	for err == nil && record == "" && len(row) > 1 {
		record, err = r.record()
	}
	if err != nil {
		return err
	}
	outsideLatin1 := func(c rune) bool { return c > 0xFF || c >= 0x7F && c < 0xA0 }
	if strings.TrimSpace(record) == "" && len(row) == 1 || strings.ContainsAny(record, r.refused) {
		return errNotPlain
	}
	if r.isLatin1 && strings.ContainsFunc(record, outsideLatin1) {
		return errNotPlain
	}
	for i := range row {
		var found bool
		if row[i], record, err = r.field(record); err != nil {
			return err
		}
		record, found = strings.CutPrefix(record, string(r.separator))
		if isLast := i == len(row)-1; found == isLast || isLast && record != "" {
			return errNotPlain
		}
	}
	return nil
}

// record returns the lines up to a line end outside quotes, without that.
func (r *csvReader) record() (string, error) {
	var record string
	for quotes := 0; record == "" || quotes%2 != 0; {
		line, err := r.in.ReadSlice('\n')
		if errors.Is(err, io.EOF) && len(line) == 0 && record == "" {
			return "", io.EOF
		}
		if len(line) == 0 || len(record)+len(line) >= longestRow {
			return "", errNotPlain
		}
		record += string(line)
		quotes += bytes.Count(line, []byte(`"`))
	}
	text := strings.TrimRight(record, "\r\n")
	end := record[len(text):]
	if r.lineEnd == "" && (end == "\n" || end == "\r\n") {
		r.lineEnd = end
	}
	if end != r.lineEnd && end != "" {
		return "", errNotPlain
	}
	return text, nil
}

// field takes the first field of a record, whose quotes are in pairs.
func (r *csvReader) field(record string) (c cell, rest string, err error) {
	if !strings.HasPrefix(record, `"`) {
		text, _, _ := strings.Cut(record, string(r.separator))
		if strings.ContainsAny(text, "\"\r") {
			return c, "", errNotPlain
		}
		return cell{text: text, null: text == ""}, record[len(text):], nil
	}
	end := 0
	for end < len(record) && record[end] == '"' {
		end += strings.IndexByte(record[end+1:], '"') + 2
	}
	return cell{text: strings.ReplaceAll(record[1:end-1], `""`, `"`)}, record[end:], nil
}
