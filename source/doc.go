// Package source runs Objective-C source on the runtime, with no compiler and
// no Mac. [Compile] checks the files of a program, [Program.Start] turns them
// into images whose methods are interpreted, and [Process.Run] loads those and
// calls main. The runtime does the rest, so its observers see all of it.
//
// A program reaches no file, network or process. Every pointer is checked, and a
// mistake, a crash or a use of what the subset lacks is an [*Error] with its
// place in the source. docs/source.md has the subset and the limits.
//
// The work passes one way through these packages, under internal:
//
//	scan     text to tokens, with the preprocessor
//	syntax   tokens to a tree
//	check    names, types and ARC, to a small typed tree; with package types
//	machine  memory, and that tree as closures
//	library  libc, the runtime's functions and Foundation
package source
