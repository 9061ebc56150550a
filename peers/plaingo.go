package main

import (
	"reflect"
	"strconv"

	"github.com/objc/objc/peers/plain"
)

// What Go offers without a library: interfaces, which are the floor; reflect; and
// a map of functions for each class.

type adder interface{ Add(int) int }

type (
	plus0 struct{ _ int }
	plus1 plus0
	plus2 plus0
	plus3 plus0
	plus4 plus0
	plus5 plus0
	plus6 plus0
	plus7 plus0
)

func (*plus0) Add(x int) int { return x }
func (*plus1) Add(x int) int { return x + 1 }
func (*plus2) Add(x int) int { return x + 2 }
func (*plus3) Add(x int) int { return x + 3 }
func (*plus4) Add(x int) int { return x + 4 }
func (*plus5) Add(x int) int { return x + 5 }
func (*plus6) Add(x int) int { return x + 6 }
func (*plus7) Add(x int) int { return x + 7 }

// Each link is a type of its own, as each class of the chain has its own method.
type (
	linkA struct{ super adder }
	linkB linkA
	linkC linkA
)

func (l *linkA) Add(x int) int { return l.super.Add(x) + 1 }
func (l *linkB) Add(x int) int { return l.super.Add(x) + 1 }
func (l *linkC) Add(x int) int { return l.super.Add(x) + 1 }

// Package variables keep the compiler from seeing the types, or the objects die.
var (
	adders        = [8]adder{new(plus0), new(plus1), new(plus2), new(plus3), new(plus4), new(plus5), new(plus6), new(plus7)}
	links   adder = &linkC{&linkB{&linkA{adders[1]}}}
	escaped *root
)

// ready is a workload with nothing to set up.
func ready(loop func(n int) int) func() func(int) int { return func() func(int) int { return loop } }

var interfaceSuite = suite{
	"send": ready(func(n int) (sum int) {
		a := adders[1]
		for i := 0; i < n; i += 4 {
			sum += a.Add(i) + a.Add(i+1) + a.Add(i+2) + a.Add(i+3)
		}
		return sum
	}),
	"eight": ready(func(n int) (sum int) {
		for i := range n {
			sum += adders[i&7].Add(i)
		}
		return sum
	}),
	"super": ready(func(n int) (sum int) {
		for i := range n {
			sum += links.Add(i)
		}
		return sum
	}),
	"responds": ready(func(n int) (sum int) {
		for range n {
			if _, ok := adders[1].(interface{ Absent(int) }); !ok {
				sum++
			}
		}
		return sum
	}),
	"allocate": ready(func(n int) (sum int) {
		for range n {
			escaped = &root{n: 1}
			sum += escaped.n
		}
		return sum
	}),
	"richards":  ready(repeat(plain.Richards)),
	"deltablue": ready(repeat(plain.DeltaBlue)),
}

// reflectLoop calls method(i) with i&mask, reusing the argument.
//
//go:noinline
func reflectLoop(mask int, method func(i int) reflect.Value) func() func(int) int {
	return ready(func(n int) (sum int) {
		x := 0
		args := []reflect.Value{reflect.ValueOf(&x).Elem()}
		for i := range n {
			x = i & mask
			sum += int(method(i).Call(args)[0].Int())
		}
		return sum
	})
}

func reflectSuite() suite {
	var methods [8]reflect.Value
	byName := func(int) reflect.Value { return reflect.ValueOf(adders[1]).MethodByName("Add") }
	for k, a := range adders {
		methods[k] = reflect.ValueOf(a).Method(0)
	}
	return suite{
		"send":       reflectLoop(-1, func(int) reflect.Value { return methods[1] }),
		"eight":      reflectLoop(-1, func(i int) reflect.Value { return methods[i&7] }),
		"name":       reflectLoop(small, byName),
		"name-large": reflectLoop(-1, byName),
		"responds": ready(func(n int) (sum int) {
			for range n {
				if !reflect.ValueOf(adders[1]).MethodByName("Absent").IsValid() {
					sum++
				}
			}
			return sum
		}),
	}
}

// A mapClass holds its inherited methods too, and all have one signature, so a
// send is one lookup and nothing is boxed or checked.
type mapClass map[string]func(*root, int) int

func newMapClass(k int) mapClass {
	return mapClass{"add:": pluses[k], "chain:": pluses[1], "init": pluses[0]}
}

//go:noinline
func mapLoop(mask int) func() func(int) int {
	return ready(func(n int) (sum int) {
		class := mapClasses[1]
		for i := range n {
			sum += class["add:"](nil, i&mask)
		}
		return sum
	})
}

var mapClasses = [8]mapClass{newMapClass(0), newMapClass(1), newMapClass(2), newMapClass(3), newMapClass(4), newMapClass(5), newMapClass(6), newMapClass(7)}

var mapSuite = suite{
	"send":       mapLoop(-1),
	"name":       mapLoop(small),
	"name-large": mapLoop(-1),
	"eight": ready(func(n int) (sum int) {
		for i := range n {
			sum += mapClasses[i&7]["add:"](nil, i)
		}
		return sum
	}),
	"shuffled": func() func(int) int {
		var names [shuffledSelectors]string
		for s := range names {
			names[s] = "mega" + strconv.Itoa(s) + ":"
		}
		var classes [shuffledClasses]mapClass
		for k := range classes {
			classes[k] = mapClass{}
			for _, name := range names {
				classes[k][name] = pluses[1]
			}
		}
		receivers, messages := new([shuffledSends]mapClass), new([shuffledSends]string)
		shuffle(func(i, class, selector int) { receivers[i], messages[i] = classes[class], names[selector] })
		return func(n int) (sum int) {
			for i := range n {
				sum += receivers[i%shuffledSends][messages[i%shuffledSends]](nil, i)
			}
			return sum
		}
	},
	"super": func() func(int) int {
		class := newMapClass(1)
		for range 3 {
			super := class
			class = newMapClass(1)
			class["chain:"] = func(r *root, x int) int { return super["chain:"](r, x) + 1 }
		}
		return func(n int) (sum int) {
			for i := range n {
				sum += class["chain:"](nil, i)
			}
			return sum
		}
	},
	"responds": ready(func(n int) (sum int) {
		for range n {
			if mapClasses[1]["absent:"] == nil {
				sum++
			}
		}
		return sum
	}),
}
