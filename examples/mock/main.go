// Mock tests a function against a recording proxy: an object with no methods of
// its own, which sees every message as an invocation.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/objc/objc"
)

// The code under test talks to whatever answers these.
var (
	price  = objc.NewSel1[string, objc.Result[int]]("priceOf:")
	charge = objc.NewSel2[string, int, error]("charge:amount:")
)

func checkout(shop objc.ID, customer string, items ...string) error {
	total := 0
	for _, item := range items {
		cost, err := price.Send(shop, item).Get()
		if err != nil {
			return err
		}
		total += cost
	}
	return charge.Send(shop, customer, total)
}

// A Shop is the real thing.
type Shop struct{ objc.Object }

func (*Shop) Price(item string) objc.Result[int] { return objc.ResultOf(10*len(item), nil) }

// A Mock records each message. It answers from its stubs, and passes the rest
// to the real object.
type Mock struct {
	objc.Object
	Real  objc.ID
	Stubs map[objc.Sel]func(args ...any) (any, error)
	Calls []string
}

func (m *Mock) Forward(inv *objc.Invocation) {
	m.Calls = append(m.Calls, fmt.Sprint(inv.Sel, " ", inv.Args))
	if stub, ok := m.Stubs[inv.Sel]; ok {
		inv.SetResult(stub(inv.Args...))
	} else {
		inv.Invoke(m.Real)
	}
}

var image = &objc.Image{Name: "test", Classes: []objc.ClassDef{
	{Name: "Shop", Layout: objc.LayoutOf[Shop](), Methods: []objc.MethodDef{price.Impl((*Shop).Price)}},
	// A root class inherits nothing, so even NSObject's messages are recorded.
	{Name: "Mock", Root: true, Layout: objc.LayoutOf[Mock](), Methods: []objc.MethodDef{objc.SelForwardInvocation.Impl((*Mock).Forward)}},
}}

func main() {
	rt := objc.NewRuntime()
	if err := rt.Load(image); err != nil {
		log.Fatal(err)
	}
	mock := objc.Alloc[Mock](rt.Class("Mock"))
	mock.Real = objc.New[Shop](rt.Class("Shop"))
	mock.Stubs = map[objc.Sel]func(...any) (any, error){
		charge.Sel(): func(args ...any) (any, error) {
			if args[1].(int) > 100 {
				return nil, errors.New("card declined")
			}
			return nil, nil
		},
	}

	fmt.Println(checkout(mock, "ada", "tea", "milk"))
	fmt.Println(checkout(mock, "bob", "grand piano"))
	for _, call := range mock.Calls {
		fmt.Println("recorded", call)
	}

	_, err := objc.Perform(mock, "pricOf:", "tea") // no stub, and the real shop has no such method
	fmt.Println(err)
}
