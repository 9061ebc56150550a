package explain

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

// eventsPerClass is about what work causes for each class.
const eventsPerClass = 22 // besides the paths of its messages

var tag = objc.NewKey[int]("tag", objc.Assign)

// work loads classes that each have a category, and uses an instance of each.
func work(t testing.TB, rt *objc.Runtime, prefix string, classes int) {
	image, load := &objc.Image{Name: prefix}, func(*objc.Class) {}
	methods, sel := method("work"), objc.NewSel0[int]("work")
	for i := range classes {
		name := fmt.Sprint(prefix, i)
		image.Classes = append(image.Classes, objc.ClassDef{Name: name, Methods: methods, Load: load})
		image.Categories = append(image.Categories, objc.CategoryDef{Class: name, Name: "More", Methods: methods, Load: load})
	}
	assert.NoError(t, rt.Load(image))
	for i, def := range image.Classes {
		o := objc.New[objc.Object](rt.Class(def.Name))
		sel.Send(o)
		tag.Set(o, i)
	}
}

func recordWork(t testing.TB, events int) *Recording {
	rt := objc.NewRuntime()
	r := Record(rt)
	work(t, rt, "Class", events/eventsPerClass)
	return r
}

func BenchmarkRecording(b *testing.B) {
	for _, events := range []int{10_000, 100_000} {
		r := recordWork(b, events)
		run := func(name string, f func()) {
			b.Run(fmt.Sprint(name, "/", events), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					f()
				}
				b.ReportMetric(float64(len(r.recorded())), "events")
			})
		}
		run("Unrecorded", func() { work(b, objc.NewRuntime(), "Class", events/eventsPerClass) })
		run("Record", func() { recordWork(b, events) })
		run("Timeline", func() { _ = r.Timeline().String() })
		run("Page", func() { assert.NoError(b, r.WritePage(io.Discard, "")) })
	}
}

func BenchmarkClasses(b *testing.B) {
	for _, classes := range []int{2_000, 20_000} {
		var methods []objc.MethodDef
		for i := range 20 {
			methods = append(methods, method(fmt.Sprint("method", i))...)
		}
		rt, image := objc.NewRuntime(), &objc.Image{Name: "app"}
		for i := range classes {
			image.Classes = append(image.Classes, objc.ClassDef{Name: fmt.Sprint("Class", i), Methods: methods})
		}
		assert.NoError(b, rt.Load(image))
		b.Run(fmt.Sprint(classes), func(b *testing.B) {
			for b.Loop() {
				_ = Classes(rt, true).String()
			}
		})
	}
}

func TestMemoryGrowsLinearlyWithEvents(t *testing.T) {
	shapes := map[string]func(n int) *Recording{
		"many classes": func(n int) *Recording { return recordWork(t, n) },
		"one class with many lists and keys": func(n int) *Recording {
			rt := objc.NewRuntime()
			r, c := Record(rt), rt.Class("NSObject")
			for i := range n / 2 {
				name := fmt.Sprint("added", i)
				assert.NoError(t, c.AddMethods(method(name)...))
				objc.NewKey[int](name, objc.Assign).Set(c, i)
			}
			return r
		},
	}
	for name, record := range shapes {
		allocated := func(n int) float64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			r := record(n)
			assert.GreaterOrEqual(t, len(r.Timeline()), n*9/10)
			assert.NoError(t, r.WritePage(io.Discard, ""))
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		assert.Less(t, allocated(10_000)/allocated(1_000), 20.0, name)
	}
}
