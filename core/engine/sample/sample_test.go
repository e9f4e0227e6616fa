package sample

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func load(t *testing.T, name string) table.View {
	t.Helper()
	made, err := Load(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return made.View()
}

func read(view table.View, name string) *vector.Vector {
	var v vector.Vector
	view.Read(view.Schema.Index(name), &v)
	return v.Flat(new(vector.Vector))
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func sumWhere(v *vector.Vector, keep func(row int) bool) (sum int64, rows int) {
	for i, x := range v.Ints {
		if keep(i) {
			sum, rows = sum+x, rows+1
		}
	}
	return sum, rows
}

func all(int) bool { return true }

func countValues(v *vector.Vector) map[string]int {
	counts := map[string]int{}
	for i := range v.Len {
		counts[string(v.Bytes(i))]++
	}
	return counts
}

func TestSaleLinesMeetTheirControlTotals(t *testing.T) {
	var units, amount, cost int64
	numbers := map[int64]bool{}
	for _, l := range SaleLines() {
		units += l.Quantity
		amount += l.Amount
		cost += l.Cost
		numbers[l.Order] = true
	}
	expect(t, "lines and orders", [2]int{len(SaleLines()), len(numbers)}, [2]int{9, 7})
	expect(t, "units, amount, cost, profit", [4]int64{units, amount, cost, amount - cost}, [4]int64{11, 74_000, 45_000, 29_000})
}

func TestSalesMatchThePublishedDigestAndSums(t *testing.T) {
	view := load(t, "sales")
	expect(t, "rows", view.Len(), 216_000)
	batch, digest := vector.NewBatch(len(view.Schema)), sha256.New()
	view.ReadAll(batch)
	var line []byte
	for row := range view.Len() {
		line = line[:0]
		for _, v := range batch {
			line = append(strconv.AppendInt(line, v.Ints[row], 10), '|')
		}
		line[len(line)-1] = '\n'
		digest.Write(line)
	}
	expect(t, "SHA-256", hex.EncodeToString(digest.Sum(nil)), "d430abb12f2cd1b4afc56c2d1c168c2860308a9b655fcfbd709bd87eb16ef460")

	amount := read(view, "amount_cents")
	date := read(view, "order_date")
	product := read(view, "product_code")
	total, _ := sumWhere(amount, all)
	some, _ := sumWhere(amount, func(i int) bool { return date.Ints[i] == calendar.Days(2027, 1, 15) && product.Ints[i] == 0 })
	expect(t, "all amounts", total, 1_776_000_000)
	expect(t, "one product on one day", some, 2_660_000)
	expect(t, "runs of dates", len(slices.Compact(date.Ints)), 184)
}

func TestMetersMatchThePublishedFigures(t *testing.T) {
	view := load(t, "meters")
	expect(t, "readings, rows, columns", [3]int{len(Readings()), view.Len(), len(view.Schema)}, [3]int{2400, 2200, 7})
	var first []string
	for _, f := range view.Schema {
		first = append(first, f.Type.Format(read(view, f.Name).Value(0)))
	}
	expect(t, "first row", strings.Join(first, " "), "A001 2026-02 central commercial 55088 m3 39")
	m3 := read(view, "m3")
	period := read(view, "period")
	kind := read(view, "type")
	total, _ := sumWhere(m3, all)
	july, _ := sumWhere(m3, func(i int) bool { return string(period.Bytes(i)) == "2026-07" })
	commercial, rows := sumWhere(m3, func(i int) bool { return string(kind.Bytes(i)) == "commercial" })
	expect(t, "sums", [3]int64{total, july, commercial}, [3]int64{58_454, 5_340, 29_932})
	expect(t, "commercial rows", rows, 1122)
}

func TestThePipelineDropsRepeatsGapsAndIncompleteReadings(t *testing.T) {
	uses := Uses([]Reading{
		{"A", "2026-01", "east", "", 10, "m3"},
		{"A", "2026-02", "east", "", 15, "m3"},
		{"A", "2026-02", "east", "", 99, "m3"},
		{"A", "2026-03", "", "", 22, "m3"},
		{"A", "2026-04", "east", "", 30, "m3"},
		{"A", "2026-05", "east", "", 39, "m3"},
	})
	if len(uses) != 2 || uses[0].M3 != 5 || uses[1].M3 != 9 {
		t.Errorf("got %v, want m3 of 5 and 9", uses)
	}
}

func TestOrdersMatchThePublishedCounts(t *testing.T) {
	view := load(t, "orders")
	expect(t, "rows and columns", [2]int{view.Len(), len(view.Schema)}, [2]int{735_637, 17})
	ids := read(view, "order_id").Ints
	days := read(view, "dt").Ints
	local := read(view, "created_at_local").Ints
	towns := read(view, "city")
	type folder struct {
		day  int64
		city string
	}
	below, above := map[folder]bool{}, map[folder]bool{}
	for i, id := range ids {
		if id != ids[0]+int64(i) || local[i] < local[max(0, i-1)] || local[i]/(86400*second) != days[i] {
			t.Fatalf("order %d is out of sequence, or off its day", id)
		}
		f := folder{days[i], string(towns.Bytes(i))}
		if id < 4158971 {
			below[f] = true
		} else {
			above[f] = true
		}
	}
	expect(t, "folders", len(below)+len(above), 456+4) // The four that span the id are in both.
	expect(t, "day of 4158971", days[4158971-ids[0]], calendar.Days(2026, 9, 14))
	expect(t, "days", len(slices.Compact(days)), 114)
	expect(t, "percent completed", (countValues(read(view, "status"))["completed"]*1000/view.Len()+5)/10, 97)
	expect(t, "tens of thousands of users", len(countValues(read(view, "user_id")))/10_000, 5)

	for name, want := range map[string]struct{ day, rows int }{
		"orders/2026-09-07..2026-09-13": {7, 44_772}, "orders/2026-09-14": {14, 5_711},
	} {
		part := load(t, name)
		start, _ := slices.BinarySearch(local, calendar.Days(2026, 9, want.day)*86400*second)
		expect(t, name, part.Len(), want.rows)
		expect(t, name+" alone, against the whole", part.Checksum(), view.Slice(start, start+want.rows).Checksum())
	}
}

func TestTheExampleDayHasTheExamplePickupCode(t *testing.T) {
	expect(t, "has A1024", countValues(read(load(t, "orders/2026-09-14"), "pickup_code"))["A1024"] > 0, true)
}

func TestABadNameSaysWhatToWrite(t *testing.T) {
	for name, want := range map[string]string{
		"sale":                          `did you mean "sales"?`,
		"":                              "sales, meters, orders",
		"orders/":                       "is not a day",
		"orders/2026-09-31":             "is not a day",
		"orders/2026-09-01..":           "is not a day",
		"orders/2026-09-23":             "from 2026-06-01 to 2026-09-22",
		"orders/2026-09-09..2026-09-01": "write 2026-09-01..2026-09-09",
	} {
		if _, err := Load(name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Load(%q) gave %v, want %q", name, err, want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range Names {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Load(name, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
