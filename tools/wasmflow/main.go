// Command wasmflow gives a WebAssembly binary from the Go compiler direct branches.
//
//	wasmflow [-drop-names] IN.wasm OUT.wasm
//
// So that a goroutine can be resumed in the middle of a function, Go compiles
// every function as a loop around one switch, and every jump as "set the next
// block's number, and go round". An engine can't see the function's own loops
// through that: each taken branch is an indirect jump, and every variable is
// live across one giant loop.
//
//	loop                            block
//	  block block block               loop
//	    br_table                        A  br_if ─┐
//	  end A  next=2; br loop            B  br ──▲ │
//	  end B  next=0; br loop          end         │
//	  end C                         end C   ◀─────┘
//	end
//
// This command rebuilds the real loops and branches. The switch stays, but runs
// only when a goroutine resumes. No call moves, so return addresses and stack
// maps stay true. A function of any other shape is left as it is.
//
// It then drops needless instructions (tidy.go, live.go), shortens the calls that never
// return (unwind.go), makes the ways out of a function alike (exits.go), gives memmove a quick way
// for short copies (copy.go), joins the data segments (data.go), drops what only stack traces
// use (functions.go), and puts in the one vector instruction that the kernels need and Go lacks (vector.go).
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	dropNames := flag.Bool("drop-names", false, "leave the functions outside the standard library unnamed in stack traces")
	flag.Parse()
	if err := run(flag.Args(), *dropNames); err != nil {
		fmt.Fprintln(os.Stderr, "wasmflow:", err)
		os.Exit(1)
	}
}

func run(args []string, dropNames bool) error {
	if len(args) != 2 {
		return errors.New("usage: wasmflow [-drop-names] IN.wasm OUT.wasm")
	}
	module, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	module, functions, err := rewrite(module, dropNames)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	if functions.left > 0 {
		fmt.Fprintln(os.Stderr, "wasmflow:", functions.left, "functions lack the usual shape, and stay slow")
	}
	return os.WriteFile(args[1], module, 0o644) //nolint:gosec // A build product, to be served.
}

// restructure returns a function's new body, or nil to keep the old.
func restructure(b *body) []byte {
	f := parse(b)
	if f == nil {
		return nil
	}
	top := f.nest()
	if top == nil {
		return nil
	}
	return f.emit(top)
}
