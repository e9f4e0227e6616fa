package scan_test

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestExactArithmeticIsRightOrFailsAtEveryPowerOfTwo(t *testing.T) {
	ops := map[string]func(z, x, y *big.Int) *big.Int{"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul}
	var edges []*big.Int
	for _, power := range []uint{0, 30, 31, 32, 61, 62, 63, 64, 126} {
		x := new(big.Int).Lsh(big.NewInt(1), power)
		edges = append(edges, x, new(big.Int).Neg(x), new(big.Int).Sub(x, big.NewInt(1)))
	}
	for name, fits := range map[string]func(*big.Int) bool{
		"int64":         (*big.Int).IsInt64,
		"decimal(38,0)": func(x *big.Int) bool { return len(strings.TrimPrefix(x.String(), "-")) <= 38 },
	} {
		for _, x := range edges {
			for _, y := range edges {
				if !fits(x) || !fits(y) {
					continue
				}
				view := tableOf(fmt.Sprint("x ", name, " = ", x), fmt.Sprint("y ", name, " = ", y))
				data := memory{View: view, group: 1, page: 1}.dataset()
				for op, f := range ops {
					got, want := answer(data, "SELECT x "+op+" y FROM t"), f(new(big.Int), x, y)
					if fits(want) && got != want.String() || !fits(want) && !strings.Contains(got, "does not fit") {
						t.Errorf("in %s, %s %s %s gives %s", name, x, op, y, got)
					}
				}
			}
		}
	}
}

func TestLikeAgreesWithARegularExpression(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringOfN(rapid.SampledFrom([]rune("aab`é")), 0, 30, -1), 1, 30).Draw(t, "texts")
		pattern := rapid.StringOfN(rapid.SampledFrom([]rune("%%aab`é_")), 0, 8, -1).Draw(t, "pattern")
		if rapid.Bool().Draw(t, "anywhere") {
			pattern = "%" + strings.NewReplacer("%", "", "_", "").Replace(pattern) + "%"
		}
		matcher := regexp.MustCompile("^" + strings.NewReplacer("%", ".*", "_", ".").Replace(pattern) + "$")
		want := make([]string, len(texts))
		for i, text := range texts {
			want[i] = fmt.Sprint(matcher.MatchString(text))
		}
		view := tableOf("s text = " + strings.Join(texts, " | "))
		data := memory{View: view, group: 99, page: 99, flat: rapid.Bool().Draw(t, "flat")}.dataset()
		if got := answer(data, "SELECT s LIKE '"+pattern+"' FROM t"); got != strings.Join(want, "; ") {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
