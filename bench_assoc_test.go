package objc_test

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"
	"weak"

	"github.com/objc/objc"
)

// lockedMaps is objc4's design written in Go: one mutex and two levels of map.
// It neither counts references nor notices that an owner was collected.
type lockedMaps struct {
	mu     sync.Mutex
	owners map[uintptr]map[int]any
}

func (m *lockedMaps) get(owner *Counter, key int) any {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.owners[^uintptr(unsafe.Pointer(owner))][key]
}

func (m *lockedMaps) set(owner *Counter, key int, value any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	disguised := ^uintptr(unsafe.Pointer(owner))
	if m.owners[disguised] == nil {
		m.owners[disguised] = map[int]any{}
	}
	m.owners[disguised][key] = value
}

func (m *lockedMaps) drop(owner *Counter) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.owners, ^uintptr(unsafe.Pointer(owner)))
}

// weakMap is the usual Go way: a sync.Map with weak keys, and a cleanup.
type weakMap struct{ sync.Map }

type weakKey struct {
	owner weak.Pointer[Counter]
	key   int
}

func (m *weakMap) get(owner *Counter, key int) any {
	value, _ := m.Load(weakKey{weak.Make(owner), key})
	return value
}

func (m *weakMap) set(owner *Counter, key int, value any) {
	k := weakKey{weak.Make(owner), key}
	if _, replaced := m.Swap(k, value); !replaced {
		runtime.AddCleanup(owner, func(k weakKey) { m.Delete(k) }, k)
	}
}

func (*weakMap) drop(*Counter) {}

func newKeys(n int) []*objc.Key[*Counter] {
	keys := make([]*objc.Key[*Counter], n)
	for i := range keys {
		keys[i] = objc.NewKey[*Counter]("key", objc.RetainNonatomic)
	}
	return keys
}

var escaped *Counter

func BenchmarkAssociation(b *testing.B) {
	rt, owner := counters(b)
	class, keys := owner.Class(), [4]*objc.Key[*Counter](newKeys(4))
	values := [2]*Counter{objc.New[Counter](class), objc.New[Counter](class)}
	type node struct{ name string }
	foreign := &node{"node"}
	for _, key := range keys {
		key.Set(owner, values[0])
		check(b, key.SetForeign(rt, foreign, values[0]))
	}
	loop(b, "get/objc", func(n int) {
		for i := range n {
			value, _ := keys[i&3].Get(owner)
			sink = value.N
		}
	})
	loop(b, "get/objc untyped", func(n int) {
		for i := range n {
			value, _ := objc.GetAssociation(owner, keys[i&3])
			sink = value.(*Counter).N
		}
	})
	loop(b, "get/objc foreign", func(n int) {
		for i := range n {
			value, _ := keys[i&3].GetForeign(rt, foreign)
			sink = value.N
		}
	})
	loop(b, "replace/objc", func(n int) {
		for i := range n {
			keys[i&3].Set(owner, values[i>>2&1])
		}
	})
	loop(b, "replace/objc by the same value", func(n int) {
		for i := range n {
			keys[i&3].Set(owner, values[0])
		}
	})
	loop(b, "replace/objc by a Go pointer", func(n int) {
		key, nodes := objc.NewKey[*node]("node", objc.RetainNonatomic), [2]*node{foreign, new(node)}
		for i := range n {
			key.Set(owner, nodes[i&1])
		}
		key.Remove(owner)
	})
	loop(b, "replace/objc untyped", func(n int) {
		for i := range n {
			check(b, objc.SetAssociation(owner, keys[i&3], values[i>>2&1], objc.RetainNonatomic))
		}
	})
	loop(b, "replace/objc foreign", func(n int) {
		for i := range n {
			check(b, keys[i&3].SetForeign(rt, foreign, values[i>>2&1]))
		}
	})
	loop(b, "life/objc", func(n int) {
		for range n {
			o := objc.New[Counter](class)
			keys[0].Set(o, values[0])
			check(b, objc.Release(o))
		}
	})
	loop(b, "life/objc collected", func(n int) {
		for range n {
			keys[0].Set(objc.New[Counter](class), values[0])
		}
	})
	// The owner has the size of the rivals', since that decides what a cleanup costs.
	type plain struct {
		_ [unsafe.Sizeof(Counter{}) / unsafe.Sizeof(owner)]*node
	}
	loop(b, "life/objc foreign", func(n int) {
		for range n {
			check(b, keys[0].SetForeign(rt, new(plain), values[0]))
		}
	})
	loop(b, "life/objc foreign, holding a Go pointer", func(n int) {
		key := objc.NewKey[*node]("node", objc.RetainNonatomic)
		for range n {
			check(b, key.SetForeign(rt, new(plain), foreign))
		}
	})

	for name, m := range map[string]interface {
		get(*Counter, int) any
		set(*Counter, int, any)
		drop(*Counter)
	}{"mutex and maps": &lockedMaps{owners: map[uintptr]map[int]any{}}, "sync.Map": new(weakMap)} {
		for key := range keys {
			m.set(owner, key, values[0])
		}
		loop(b, "get/"+name, func(n int) {
			for i := range n {
				sink = m.get(owner, i&3).(*Counter).N
			}
		})
		loop(b, "replace/"+name, func(n int) {
			for i := range n {
				m.set(owner, i&3, values[i>>2&1])
			}
		})
		loop(b, "life/"+name, func(n int) {
			for range n {
				o := new(Counter)
				m.set(o, 0, values[0])
				m.drop(o)
			}
		})
	}
}

func BenchmarkAssociationPolicies(b *testing.B) {
	_, owner := counters(b)
	text := objc.NewKey[string]("text", objc.RetainNonatomic)
	list := objc.NewKey[[]int]("list", objc.CopyNonatomic)
	delegate := objc.NewKey[*Counter]("delegate", objc.Weak)
	loop(b, "set a string", func(n int) {
		for i := range n {
			text.Set(owner, "text"[i&1:])
		}
	})
	loop(b, "copy 16 integers", func(n int) {
		for integers := make([]int, 16); n > 0; n-- {
			list.Set(owner, integers)
		}
	})
	loop(b, "set weak", func(n int) {
		for range n {
			delegate.Set(owner, owner)
		}
	})
	delegate.Set(owner, owner)
	loop(b, "get weak", func(n int) {
		for range n {
			escaped, _ = delegate.Get(owner)
		}
	})
}

func BenchmarkNew(b *testing.B) {
	_, c := counters(b)
	class := c.Class()
	loop(b, "Go's new", func(n int) {
		for range n {
			escaped = new(Counter)
		}
	})
	loop(b, "New", func(n int) {
		for range n {
			escaped = objc.New[Counter](class)
		}
	})
	loop(b, "New and Release", func(n int) {
		for range n {
			check(b, objc.Release(objc.New[Counter](class)))
		}
	})
	loop(b, "Retain and Release", func(n int) {
		for range n {
			check(b, objc.Retain(c))
			check(b, objc.Release(c))
		}
	})
}

// BenchmarkOwnOwners replaces values, each goroutine on an owner of its own.
func BenchmarkOwnOwners(b *testing.B) {
	_, c := counters(b)
	key := newKeys(1)[0]
	for goroutines := 1; goroutines <= 2; goroutines++ {
		loop(b, fmt.Sprint("goroutines=", goroutines), func(n int) {
			var started atomic.Int32
			inParallel(goroutines, func(int) {
				// Objects made on one core would share cache lines, so spread out first.
				for started.Add(1); int(started.Load()) < goroutines; {
				}
				owner, values := objc.New[Counter](c.Class()), [2]*Counter{objc.New[Counter](c.Class()), objc.New[Counter](c.Class())}
				for i := range n / goroutines {
					key.Set(owner, values[i&1])
				}
			})
		})
	}
}

// BenchmarkManyAssociations reports the time and the Go heap for each
// association, as the table grows at either level.
func BenchmarkManyAssociations(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, size := range [][2]int{{100_000, 1}, {1_000_000, 1}, {1, 10_000}, {1, 100_000}} {
		b.Run(fmt.Sprintf("owners=%d/keys=%d", size[0], size[1]), func(b *testing.B) {
			keys, count, bytes := newKeys(size[1]), float64(size[0]*size[1]), 0.0
			for range b.N {
				b.StopTimer()
				_, value := counters(b)
				owners := make([]*Counter, size[0])
				for i := range owners {
					owners[i] = objc.New[Counter](value.Class())
				}
				heap() // lets the last round's cleanups run
				before := heap()
				b.StartTimer()
				for _, owner := range owners {
					for _, key := range keys {
						key.Set(owner, value)
					}
				}
				b.StopTimer()
				bytes = heap() - before
				runtime.KeepAlive(owners)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/count, "ns/association")
			b.ReportMetric(bytes/count, "B/association")
		})
	}
}
