// Inlined has one function for each kind of generated call. Each line says whose
// body must be inlined there.
package main

import (
	"github.com/objc/objc/cmd/objcgen/internal/circus"
	"github.com/objc/objc/cmd/objcgen/internal/zoo"
)

func none(a *zoo.Animal) int        { return a.Legs() }       // objc_legs
func one(a *zoo.Animal)             { a.SetLegs(3) }          // objc_setLegs
func three(a *zoo.Animal) int       { return a.Mix(1, 2, 3) } // mix
func inherited(p *zoo.Puppy) int    { return p.Mix(1, 2, 3) } // mix
func imported(p *circus.Poodle) int { return p.Mix(1, 2, 3) } // mix
func variadic(a *zoo.Animal) int    { return a.Sum() }        // sum
func results(a *zoo.Animal)         { a.Find("") }            // find
func failing(p *zoo.Parrot) error   { return p.Close() }      // close
func category(d *zoo.Dog) string    { return d.Fetch("") }    // fetch
func class(c zoo.DogClass) int      { return c.Tricks() }     // tricks
func nested(a *zoo.Animal) int      { return a.Paws() }       // objc_legs

var all = []any{none, one, three, inherited, imported, variadic, results, failing, category, class, nested}

func main() { println(len(all)) }
