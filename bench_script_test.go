package objc_test

import (
	"fmt"
	"testing"

	"github.com/objc/objc"
)

type scriptMethod struct{ arity int }

// A handClass is the class of an interpreter that does its own lookup.
type handClass struct {
	super   *handClass
	methods map[int]*scriptMethod // by interned name
}

// handEpoch goes up with every change to a hand-written class.
var handEpoch = 1

// A callSite is a send in a syntax tree, with the usual inline cache: the last
// class and its method, good until any class changes.
type callSite struct {
	name   int
	class  *handClass
	epoch  int
	method *scriptMethod
}

func (s *callSite) find(c *handClass) *scriptMethod {
	if s.class != c || s.epoch != handEpoch {
		s.refill(c)
	}
	return s.method
}

//go:noinline
func (s *callSite) refill(c *handClass) {
	s.class, s.epoch, s.method = c, handEpoch, nil
	for ; c != nil && s.method == nil; c = c.super {
		s.method = c.methods[s.name]
	}
}

// BenchmarkScriptLookup visits 16 call sites in turn. Each class defines every
// method itself, which is the inline cache's best case when it has to refill.
func BenchmarkScriptLookup(b *testing.B) {
	const siteCount, turns = 16, 128
	type site struct{ sel objc.ScriptSel[scriptMethod] }
	var sites [siteCount]*site
	var handSites [siteCount]*callSite
	for i := range sites {
		sites[i], handSites[i] = &site{objc.NewScriptSel[scriptMethod](fmt.Sprint("method", i))}, &callSite{name: i}
	}
	for _, test := range []struct {
		name             string
		classes, methods int
	}{{"one class", 1, siteCount}, {"eight classes", 8, siteCount}, {"a miss", 1, 0}} {
		root := objc.NewRuntime().Class("NSObject")
		var classes [turns]*objc.Class
		var handClasses [turns]*handClass
		for k := range test.classes {
			c, hand := subclass(b, root, fmt.Sprint("Script", k)), &handClass{methods: map[int]*scriptMethod{}}
			for i := range test.methods {
				hand.methods[i] = &scriptMethod{arity: 1}
				check(b, c.AddMethods(sites[i].sel.Impl(hand.methods[i])))
			}
			for turn := range turns {
				if turn/siteCount%test.classes == k {
					classes[turn], handClasses[turn] = c, hand
				}
			}
		}
		loop(b, test.name+"/ScriptSel", func(n int) {
			sum := 0
			for i := range uint(n) {
				if m := sites[i%siteCount].sel.Find(classes[i%turns]); m != nil {
					sum += m.arity
				}
			}
			sink = sum
		})
		loop(b, test.name+"/inline cache", func(n int) {
			sum := 0
			for i := range uint(n) {
				if m := handSites[i%siteCount].find(handClasses[i%turns]); m != nil {
					sum += m.arity
				}
			}
			sink = sum
		})
	}
}
