package main

import (
	"encoding/binary"
	"slices"
)

// withoutIdleBlocks drops each block that no branch leaves.
func withoutIdleBlocks(code []instruction) []instruction {
	needed := make([]bool, len(code)) // By the place where a block opens.
	walk(code, func(_ int, i instruction, open []int) {
		for _, depth := range i.targets() {
			if depth < len(open) {
				needed[open[len(open)-1-depth]] = true
			}
		}
	})
	idle := func(at int) bool { return code[at].is(opBlock, noResult) && !needed[at] }
	out := make([]instruction, 0, len(code))
	walk(code, func(at int, i instruction, open []int) {
		if idle(at) || i.op == opEnd && len(open) > 0 && idle(open[len(open)-1]) {
			return
		}
		depths := slices.Clone(i.targets())
		for k, depth := range depths {
			for _, crossed := range open[len(open)-depth:] {
				if idle(crossed) {
					depths[k]--
				}
			}
		}
		out = append(out, i.retargeted(depths))
	})
	return out
}

// walk visits each instruction with the places where the blocks around it open.
func walk(code []instruction, visit func(at int, i instruction, open []int)) {
	var open []int
	for at, i := range code {
		visit(at, i, open)
		if i.op >= opBlock && i.op <= opIf {
			open = append(open, at)
		} else if i.op == opEnd && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
}

// targets returns how far out a branch may go.
func (i instruction) targets() []int {
	if i.op == opBr || i.op == opBrIf {
		return []int{i.operand}
	}
	return i.table
}

func (i instruction) retargeted(depths []int) instruction {
	switch i.op {
	case opBr, opBrIf:
		return indexed(i.op, depths[0])
	case opBrTable:
		i = indexed(i.op, len(depths)-1)
		for _, depth := range depths {
			i.raw = binary.AppendUvarint(i.raw, uint64(depth))
		}
		i.table = depths
	}
	return i
}
