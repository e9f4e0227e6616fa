package treeexplorer

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

func keyCount(n int) string  { return phrase.N(n, "%s key", "%s keys") }
func pageCount(n int) string { return phrase.N(n, "%s page", "%s pages") }

// work is what the last action has done so far.
func (e *explorer) work() bplustree.Counts { return since(e.tree.Counts, e.before) }

func since(now, then bplustree.Counts) bplustree.Counts {
	return bplustree.Counts{
		Reads:   now.Reads - then.Reads,
		Writes:  now.Writes - then.Writes,
		Splits:  now.Splits - then.Splits,
		Borrows: now.Borrows - then.Borrows,
		Merges:  now.Merges - then.Merges,
	}
}

func (e *explorer) describeLookup(found int) string {
	key := e.now.key.String()
	reads := pageCount(e.work().Reads)
	least, greatest := history.NumberBounds(e.tree)
	first, last := history.Number(least), history.Number(greatest)
	ordersWithCode := e.start.codes[strings.ToUpper(key)]
	switch {
	case found == 1:
		return phrase.F("Found %s among %s by reading %s.", key, keyCount(e.tree.Len()), reads)
	case found > 1:
		return phrase.F("Found %s that start with %s by reading %s. They lie next to each other.", keyCount(found), key, reads)
	case ordersWithCode > 0:
		leaves := e.tree.Levels()[e.tree.Height()-1]
		return phrase.F("%s is a pickup code, not an order id. This tree is ordered by id, so it can't find the %s with that code. "+
			"That takes a scan of all %s leaves, or a second index.",
			key, phrase.N(ordersWithCode, "%s order", "%s orders"), phrase.Count(len(leaves)))
	case e.start.codes != nil && !e.now.key.Within(first, last):
		return phrase.F("%s is not one of these order ids, which range from %s to %s. The search read %s.",
			key, first.String(), last.String(), reads)
	}
	return phrase.F("%s is not in the tree. Only one leaf could hold it, so the search read just %s.", key, reads)
}

func (e *explorer) describeRange(found int) string {
	reads, height := e.work().Reads, e.tree.Height()
	return phrase.F("Found %s from %s to %s by reading %s: %d on the way down, and %s more along the leaves.",
		keyCount(found), e.now.key.String(), e.now.high.String(), pageCount(reads), height, phrase.Count(reads-height))
}

// describeChange sums up an action that tried some keys, and inserted or deleted done of them.
func (e *explorer) describeChange(a history.Action, tried, done, heightBefore int) string {
	if a.Verb == history.Update {
		return phrase.F("Rewrote %s in place. Each rewrite changes one leaf.", keyCount(tried))
	}
	work := e.work()
	keys := keyCount(done)
	if tried == 1 && done == 1 {
		keys = e.now.key.String()
	}
	var text, others string
	if a.Deletes() {
		text = phrase.F("Deleted %s, with %s and %s.", keys,
			phrase.N(work.Borrows, "%s borrowed entry", "%s borrowed entries"), phrase.N(work.Merges, "%s merge", "%s merges"))
		others = phrase.F("The tree did not hold %s.", keyCount(tried-done))
	} else {
		text = phrase.F("Inserted %s, with %s and %s.", keys,
			phrase.N(work.Splits, "%s split", "%s splits"), phrase.N(work.Writes, "%s page write", "%s page writes"))
		others = phrase.F("The tree rewrote %s that it already held.", keyCount(tried-done))
	}
	if done < tried {
		text = join(text, others)
	}
	if e.tree.Height() != heightBefore {
		text = join(text, phrase.F("The height went from %d to %d.", heightBefore, e.tree.Height()))
	}
	return text
}
