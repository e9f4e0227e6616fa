//go:build !lean

package text

import (
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func init() {
	encodings["gb18030"], encodings["shift-jis"] = simplifiedchinese.GB18030, japanese.ShiftJIS
}
