package main

import (
	"go/ast"
	"go/token"
	"strings"
	"unicode/utf8"
)

const (
	hiddenWork = "this header does more than an error check or a look-up; write its statement on a line before it"
	manyValues = "this statement assigns three values or more; give each its own line"
)

type fault struct {
	at      token.Pos
	message string
}

func check(file *ast.File) (faults []fault) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.IfStmt:
			if !isLookUp(n.Init) && !isErrorCheck(n) {
				faults = append(faults, fault{n.Pos(), hiddenWork})
			}
		case *ast.SwitchStmt:
			if !isLookUp(n.Init) {
				faults = append(faults, fault{n.Pos(), hiddenWork})
			}
		case *ast.TypeSwitchStmt:
			if !isLookUp(n.Init) {
				faults = append(faults, fault{n.Pos(), hiddenWork})
			}
		case *ast.AssignStmt:
			if len(n.Rhs) >= 3 {
				faults = append(faults, fault{n.Pos(), manyValues})
			}
		case *ast.ValueSpec:
			if len(n.Values) >= 3 {
				faults = append(faults, fault{n.Pos(), manyValues})
			}
		}
		return true
	})
	return faults
}

// isLookUp accepts a header that is empty, or that gives new names to the result of one expression.
func isLookUp(header ast.Stmt) bool {
	if header == nil {
		return true
	}
	assignment, ok := header.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE && len(assignment.Rhs) == 1
}

// isErrorCheck accepts "if x, err = f(); err != nil".
func isErrorCheck(n *ast.IfStmt) bool {
	assignment, ok := n.Init.(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) != 1 {
		return false
	}
	last, ok := assignment.Lhs[len(assignment.Lhs)-1].(*ast.Ident)
	if !ok || !strings.HasSuffix(strings.ToLower(last.Name), "err") {
		return false
	}
	test, ok := n.Cond.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && isName(test.X, last.Name) && isName(test.Y, "nil")
}

func isName(e ast.Expr, name string) bool {
	identifier, ok := e.(*ast.Ident)
	return ok && identifier.Name == name
}

const maxColumns, tabColumns = 140, 4

// longLines returns the numbers of the lines that pass maxColumns.
func longLines(source string) (numbers []int) {
	for i, line := range strings.Split(source, "\n") {
		if utf8.RuneCountInString(line)+(tabColumns-1)*strings.Count(line, "\t") > maxColumns {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}
