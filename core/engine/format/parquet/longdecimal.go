package parquet

import (
	"math/big"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A long decimal is declared with more digits than a table's decimals hold. It is read exactly:
// as a shorter decimal where a survey found that its values fit one, and otherwise as text.

func (l *leaf) isLongDecimal() bool {
	return l.Logical.Kind == meta.Decimal && l.Logical.Precision > types.MaxPrecision && l.Physical >= meta.ByteArray &&
		l.typ.Kind != types.Binary
}

func bigPow10(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}

// decodeLongDecimals is decodeArrays for a long decimal.
func (l *leaf) decodeLongDecimals(dst *vector.Vector, data []byte, extents []vector.Extent) error {
	var n, rest big.Int
	droppedZeros := bigPow10(l.Logical.Scale - int(l.typ.Scale))
	for i, e := range extents {
		b := data[e.Start:e.End]
		if len(b) > maxDecimalDigits {
			return phrase.Errorf("a value has more digits than %s holds", types.DecimalOf(types.MaxPrecision, 0))
		}
		n.SetBytes(b)
		if len(b) > 0 && b[0] >= 0x80 {
			n.Sub(&n, rest.Lsh(big.NewInt(1), uint(8*len(b))))
		}
		if l.typ.Kind == types.Text {
			dst.SetBytes(i, []byte(l.longDecimalText(&n)))
			continue
		}
		n.QuoRem(&n, droppedZeros, &rest)
		if rest.Sign() != 0 || n.BitLen() > 127 || !l.typ.Holds(decimal128.FromBigInt(&n)) {
			return phrase.Errorf("a value has more digits than %s holds", l.typ)
		}
		dst.Wides[i] = decimal128.FromBigInt(&n)
	}
	return nil
}

func (l *leaf) longDecimalText(unscaled *big.Int) string {
	digits, negative := strings.CutPrefix(unscaled.String(), "-")
	digits = strings.Repeat("0", max(0, l.Logical.Scale+1-len(digits))) + digits
	text, fraction := digits[:len(digits)-l.Logical.Scale], digits[len(digits)-l.Logical.Scale:]
	if l.seen != nil {
		l.seen.whole = max(l.seen.whole, len(strings.TrimLeft(text, "0")))
		l.seen.fraction = max(l.seen.fraction, len(strings.TrimRight(fraction, "0")))
	}
	if negative {
		text = "-" + text
	}
	if fraction == "" {
		return text
	}
	return text + "." + fraction
}

// appendLongDecimals is appendPlain for values that decodeLongDecimals gave.
func (l *leaf) appendLongDecimals(dst []byte, v *vector.Vector) []byte {
	droppedZeros := bigPow10(l.Logical.Scale - int(l.typ.Scale))
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(8*l.Length))
	for i := range v.Len {
		n := new(big.Int)
		if l.typ.Kind == types.Text {
			n.SetString(strings.Replace(string(v.Bytes(i)), ".", "", 1), 10)
		} else {
			n.Mul(v.Wides[i].BigInt(), droppedZeros)
		}
		dst = append(dst, n.Mod(n, modulus).FillBytes(make([]byte, l.Length))...)
	}
	return dst
}
