// Package differential compares the traces of random programs with GCC's Objective-C runtime.
package differential
