// Package circus builds on the classes of package zoo, for objcgen's tests.
package circus

import (
	"context"
	"net/url"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/cmd/objcgen/internal/zoo"
)

//go:generate go run github.com/objc/objc/cmd/objcgen

//objc:class
type Poodle struct{ zoo.Dog }

//objc:method
func (p *Poodle) feed(food string, times int) string { return p.superFeed(food, times+1) }

//objc:method
func (p *Poodle) travel(c context.Context, to *url.URL, fast bool, stops []string, km float64) (string, error) {
	return p.superTravel(c, to, fast, append(stops, "tent"), km)
}

//objc:method
func (p *Poodle) bow() int { return p.superSum(1, 2) }

//objc:category
type Loud struct{ *zoo.Dog }

//objc:method
func (d Loud) speak(hidden func() string) string { return strings.ToUpper(hidden()) }

//objc:method
func (d Loud) split(hidden func(string) (string, string, error), s string) (string, string, error) {
	before, after, err := hidden(s)
	return after, before, err
}

//objc:method
func (d Loud) sum(hidden func(...int) int, terms ...int) int { return 2 * hidden(terms...) }

//objc:method
func (d Loud) setLegs(hidden func(int), legs int) { hidden(legs + 1) }

//objc:method
func (d Loud) setShy(hidden bool) { d.SetCostume("none") }

//objc:property Loud
var costume = objc.NewKey[string]("costume", objc.CopyNonatomic)

//objc:method
func (c LoudClass) tricks(hidden func() int) int { return hidden() + 10 }

//objc:category
type Billing struct{ *objc.Object }

//objc:method
func (o Billing) billing() string { return "the great " + o.Class().Name() }
