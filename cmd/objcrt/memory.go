package main

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// The first collection comes at this percentage of Go's usual 4 MB.
const firstCollectionPercent = 3200

// collectAfterReading does nothing unless delayCollection has been called.
var collectAfterReading = func() {}

// delayCollection saves a fifth of the time on a large binary, and a tenth of the
// memory. Reading makes a heap that only grows, and then leaves half of it behind
// at once. The usual collections find little before that moment, and come too late
// after it. So the first waits until the reading is over, or the heap is large.
func delayCollection() {
	usual := debug.SetGCPercent(firstCollectionPercent)
	restore := sync.OnceFunc(func() { debug.SetGCPercent(usual) })
	runtime.AddCleanup(new([32]byte), func(struct{}) { restore() }, struct{}{}) // at any collection
	collectAfterReading = func() {
		runtime.GC()
		restore()
	}
}
