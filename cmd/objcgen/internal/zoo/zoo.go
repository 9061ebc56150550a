// Package zoo has a class of each kind and a method of each shape, for objcgen's
// tests. Its output is their golden file.
package zoo

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"sync"

	"github.com/objc/objc"
)

//go:generate go run github.com/objc/objc/cmd/objcgen

// Log collects what the runtime called.
var Log []string

//objc:class
type Animal struct {
	objc.Object
	Name      string
	legs, age int //objc:property
}

//objc:property Animal
var nicknameKey = objc.NewKey[string]("nickname", objc.RetainNonatomic)

//objc:property AnimalClass census
var count = objc.NewKey[int]("census", objc.RetainNonatomic)

//objc:method
func (a *Animal) init() *objc.Object {
	a.legs = 4
	return a.superInit()
}

//objc:method
func (a *Animal) dealloc() {
	Log = append(Log, "dealloc "+a.Name)
	a.superDealloc()
}

// speak says who the animal is.
//
//objc:method
func (a *Animal) speak() string { return "I am " + a.Name }

//objc:method feed:times:
func (a *Animal) feed(food string, times int) string { return strings.Repeat(food, times) }

//objc:method
func (a *Animal) mix(x, y, z int) int { return x*100 + y*10 + z }

//objc:method
func (a *Animal) travel(ctx context.Context, url *url.URL, _ bool, route []string, self float64) (string, error) {
	return fmt.Sprint(url, route, self), ctx.Err()
}

//objc:method
func (a *Animal) sayf(format string, args ...any) string { return fmt.Sprintf(format, args...) }

//objc:method
func (a *Animal) sum(terms ...int) (total int) {
	for _, t := range terms {
		total += t
	}
	return total
}

//objc:method
func (a *Animal) find(food string) (int, bool) { return len(food), food != "" }

//objc:method
func (a *Animal) split(s string) (before, after string, err error) {
	before, after, ok := strings.Cut(s, ",")
	if !ok {
		err = io.ErrUnexpectedEOF
	}
	return before, after, err
}

//objc:method
func (a *Animal) paws() int { return a.Legs() }

type secret int

//objc:method
func (a *Animal) hide() secret { return 7 }

//objc:method
func (AnimalClass) load() { Log = append(Log, "+load Animal") }

//objc:method
func (c AnimalClass) initialize() { Log = append(Log, "+initialize "+c.Name()) }

//objc:method
func (c AnimalClass) named(name string) *Animal {
	a := objc.New[Animal](c.Class)
	a.Name = name
	return a
}

// Tricks stands before its class, as Puppy does before its superclass.
//
//objc:category
type Tricks struct{ *Dog }

//objc:method
func (d Tricks) fetch(thing string) string { return d.Name + " fetches " + thing }

//objc:method
func (TricksClass) load() { Log = append(Log, "+load Dog(Tricks)") }

//objc:method
func (TricksClass) tricks() int { return 1 }

//objc:class
type Puppy struct{ Dog }

//objc:method
func (p *Puppy) fetch(thing string) string { return p.superFetch(thing) + ", " + p.superSpeak() }

//objc:method
func (p *Puppy) sum(terms ...int) int { return -p.superSum(terms...) }

//objc:method
func (p *Puppy) setAge(age int) { p.superSetAge(min(age, 1)) }

//objc:class
type Dog struct{ Animal }

//objc:method
func (d *Dog) speak() string { return d.superSpeak() + ", woof" }

//objc:method
func (c DogClass) named(name string) *Animal { return c.superNamed(name + " the dog") }

// A Parrot is an io.ReadCloser, and uses the name find in its own way.
//
//objc:class ZOOParrot
type Parrot struct {
	objc.Object
	sync.Mutex
	Words io.Reader
}

//objc:method
func (p *Parrot) read(b []byte) (int, error) { return p.Words.Read(b) }

//objc:method
func (p *Parrot) close() error { return nil }

//objc:method
func (p *Parrot) find() string { return "a cracker" }

//objc:method
func (p *Parrot) string() string { return "Polly" }

// A Keeper passes every message on.
//
//objc:class
type Keeper struct {
	objc.Object
	Handle func(*objc.Invocation)
}

//objc:method
func (k *Keeper) forwardInvocation(inv *objc.Invocation) { k.Handle(inv) }
