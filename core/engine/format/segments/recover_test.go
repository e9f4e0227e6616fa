package segments

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func texts(values ...string) table.View {
	column := vector.Of(types.Of(types.Text))
	for _, text := range values {
		value, _ := column.Type.Parse([]byte(text))
		column.Append(value)
	}
	builder := table.NewBuilder(types.Schema{{Name: magic, Type: column.Type}}, len(values))
	tabletest.Must(0, builder.Append([]*vector.Vector{column}))
	return builder.Table().View()
}

func newFile(values ...string) store.Bytes {
	rows := texts(values...)
	s := NewStore(rows.Schema, Slots, codec.Spec{})
	tabletest.Must(0, s.Append(rows))
	return fileOf(s)
}

func appended(file store.Bytes, values ...string) store.Bytes {
	s := tabletest.Must(Reopen(file))
	tabletest.Must(0, s.Append(texts(values...)))
	return slices.Concat(file, fileOf(s))
}

func checkHolds(t *testing.T, file store.Bytes, cautions int, values ...string) {
	t.Helper()
	if err := sourcetest.Check(Format{}, file, texts(values...)); err != nil {
		t.Fatalf("at %d bytes: %v", len(file), err)
	}
	got := tabletest.Must(open(store.Unmetered(file))).cautions()
	if len(got) != cautions {
		t.Fatalf("at %d bytes, the cautions are %v", len(file), got)
	}
}

func TestAnAppendCutAtAnyByteKeepsEarlierRowsAndTheNextAppendWorks(t *testing.T) {
	before := appended(newFile("a"), "b")
	// These values look like the end of a part.
	after := appended(before, magic, "\x05\x00\x00\x00"+magic, strings.ToValidUTF8(string(before), "?"), "c")
	checkHolds(t, before, 0, "a", "b")
	for size := len(before) + 1; size < len(after); size++ {
		torn := after[:size]
		checkHolds(t, torn, 1, "a", "b")
		mended := appended(torn, "d")
		checkHolds(t, mended, 0, "a", "b", "d")
		for again := size + 1; again < len(mended); again += 5 {
			checkHolds(t, mended[:again], 1, "a", "b")
		}
	}
}

func TestAFooterIsFoundAcrossTheBordersOfTheSearch(t *testing.T) {
	before := newFile("a")
	after := appended(before, strings.Repeat("x", 4*firstSearchBytes))
	for _, border := range []int{firstSearchBytes, 3 * firstSearchBytes} {
		for torn := border - 20; torn < border+20; torn++ {
			checkHolds(t, after[:len(before)+torn], 1, "a")
		}
	}
}

func TestAFirstPartThatIsCutOffIsRefused(t *testing.T) {
	file := newFile("a", "b")
	for size := range file {
		if _, err := Reopen(file[:size]); err == nil {
			t.Fatalf("%d of %d bytes open", size, len(file))
		}
	}
}

func TestADamagedFooterIsNotTakenForAnUnfinishedAppend(t *testing.T) {
	file := appended(newFile("a"), "b")
	footer := tabletest.Must(open(store.Unmetered(file))).footer
	for at := footer.Offset; at < footer.End(); at++ {
		flipped := bytes.Clone(file)
		flipped[at] ^= 0x40
		r, err := open(store.Unmetered(store.Bytes(flipped)))
		if err == nil && r.cautions() != nil {
			t.Errorf("damage at byte %d leaves out a finished append", at)
		}
	}
}
