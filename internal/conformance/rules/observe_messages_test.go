package rules_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

// paths notes the steps of each message, and leaves out those of the runtime's own.
func paths(w *world) (stop func()) {
	return w.ObserveMessages(func(e objc.Event) {
		if e.Selector == "speak" || e.Selector == "fly" {
			w.notef("%v: %s", e.Kind, fieldsOf(e))
		}
	})
}

func TestMSG02_TheWholePathOfAMessageIsReported(t *testing.T) {
	w, base := thing(t)
	w.extend(category{Class: "Thing", Name: "Extra", Methods: methods{says(other, "")}})
	x := w.new("Sub")
	speak.Send(x) // a warm cache must hide nothing
	stop := paths(w)
	speak.Send(x)
	w.expect(t, "send: Sub, @speak", "cache miss: Sub, @speak", "list searched: Sub, @speak",
		"list searched: Thing, @speak, list Thing(Extra)", "method found: Thing, @speak, list Thing", "cache fill: Sub, @speak, list Thing")
	speak.Send(x)
	must(objc.Perform(x, "speak"))
	w.expect(t, "send: Sub, @speak", "cache hit: Sub, @speak, list Thing", "send: Sub, @speak", "cache hit: Sub, @speak, list Thing")

	speak.Send(base)
	w.take()
	speak.Super("Sub").Send(x)
	assert.Equal(t, []string{"send: Sub, @speak, 'Sub'", "cache miss: Sub, @speak, 'Sub'"}, w.take()[:2])
	speak.Send(instance(w.pair("Thing", "Sibling")))
	assert.Contains(t, w.take(), "cache hit: Thing, @speak, list Thing")

	must(base.Class().ReplaceMethods(says(speak, "new")))
	assert.Equal(t, "new", speak.Send(x))
	stop()
	w.take()
	assert.Equal(t, "new", speak.Send(x))
	w.expect(t)
}

func TestMSG09_AMissIsReportedInOrder(t *testing.T) {
	w, x := thing(t)
	plain := w.events()
	paths(w)
	failsWith(t, objc.ErrUnrecognized, errOf(objc.NewSel("fly").Perform(x)))
	w.expect(t, "send: Thing, @fly", "cache miss: Thing, @fly", "list searched: Thing, @fly, list Thing", "list searched: NSObject, @fly, list NSObject",
		"resolve: Thing, other Thing, @fly", "resolve declined: Thing, @fly", "cache fill: Thing, @fly",
		"forward declined: Thing, @fly", "forward invocation: Thing, @fly", "unrecognized: Thing, @fly")
	assert.NotContains(t, strings.Join(plain.take(), "\n"), "declined", "Observe hears no path")
}
