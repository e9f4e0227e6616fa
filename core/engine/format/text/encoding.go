package text

import (
	"bytes"
	"maps"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ByteOrderMark is what some programs put before UTF-8. The mark of any other encoding is decoded to it.
const ByteOrderMark = "\uFEFF"

// encodings is a list of our own, because the library's index would link every table into the download.
var encodings = map[string]encoding.Encoding{
	"utf-16le":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"utf-16be":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	"utf-32le":     utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	"utf-32be":     utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	"latin1":       charmap.ISO8859_1,
	"latin9":       charmap.ISO8859_15,
	"macintosh":    charmap.Macintosh,
	"ibm850":       charmap.CodePage850,
	"windows-1250": charmap.Windows1250,
	"windows-1251": charmap.Windows1251,
	"windows-1252": charmap.Windows1252,
	"windows-1253": charmap.Windows1253,
	"windows-1254": charmap.Windows1254,
	"windows-1255": charmap.Windows1255,
	"windows-1256": charmap.Windows1256,
	"windows-1257": charmap.Windows1257,
	// These have large tables, so they are absent until InstallEncoding fills them in.
	"gb18030":   nil,
	"shift-jis": nil,
}

// InstallEncoding hands the engine an encoding. Call it before any other use of the engine.
func InstallEncoding(name string, e encoding.Encoding) { encodings[name] = e }

// Encodings lists the encodings that can be read, UTF-8 first.
func Encodings() []string {
	return append([]string{"utf-8"}, slices.Sorted(maps.Keys(encodings))...)
}

// MarkedEncoding returns the encoding that a file's first bytes announce, or "".
func MarkedEncoding(head []byte) string {
	for _, m := range []struct{ mark, name string }{
		{ByteOrderMark, "utf-8"},
		{"\xFF\xFE\x00\x00", "utf-32le"},
		{"\x00\x00\xFE\xFF", "utf-32be"},
		{"\xFF\xFE", "utf-16le"},
		{"\xFE\xFF", "utf-16be"},
	} {
		if bytes.HasPrefix(head, []byte(m.mark)) {
			return m.name
		}
	}
	return ""
}
