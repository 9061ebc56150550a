// Inlined has one function for each operation whose warm path must be inlined.
package main

import "github.com/objc/objc"

type Person struct{ objc.Object }

var (
	zero   = objc.NewSel0[objc.Void]("zero")
	one    = objc.NewSel1[string, string]("one:")
	two    = objc.NewSel2[int, *Person, error]("two::")
	three  = objc.NewSel3[int, int, int, objc.Result[int]]("three:::")
	script = objc.NewScriptSel[string]("script")
	key    = objc.NewKey[*Person]("key", objc.Assign)
)

func send0(p *Person)               { zero.Send(p) }
func send1(p *Person) string        { return one.Send(p, "") }
func send2(id objc.ID) error        { return two.Send(id, 1, nil) }
func send3(c *objc.Class)           { three.Send(c, 1, 2, 3) }
func respondsTo(c *objc.Class) bool { return c.RespondsTo(one.Sel()) }
func get(p *Person) (*Person, bool) { return key.Get(p) }
func find(c *objc.Class) *string    { return script.Find(c) }
func findFor(p *Person) *string     { return script.FindFor(p) }

var all = []any{send0, send1, send2, send3, respondsTo, get, find, findFor}

func main() { println(len(all)) }
