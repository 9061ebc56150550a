// Package generated holds the workloads that are written for objcgen. The whole
// programs send a message wherever their twins in ../native do, so every use of a
// property is one.
package generated

//go:generate go run -C ../.. ./cmd/objcgen peers/generated
