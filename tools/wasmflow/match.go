package main

import "slices"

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

// hasOps reports whether code starts with instructions of these kinds.
func hasOps(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(i instruction, op byte) bool { return i.op == op })
}

// startsWith reports whether code starts with a pattern, in which an instruction without bytes takes any operand.
func startsWith(code, pattern []instruction) bool {
	return len(code) >= len(pattern) && slices.EqualFunc(code[:len(pattern)], pattern, func(i, want instruction) bool {
		return i.op == want.op && (want.raw == nil || i.operand == want.operand)
	})
}
