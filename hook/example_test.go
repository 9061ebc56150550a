package hook_test

import (
	"fmt"
	"log"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

type Account struct {
	objc.Object
	Balance int
}

// Deposit returns the new balance.
func (a *Account) Deposit(amount int) int {
	a.Balance += amount
	return a.Balance
}

var deposit = objc.NewSel1[int, int]("deposit:")

func accountClass() *objc.Class {
	rt := objc.NewRuntime()
	err := rt.Load(&objc.Image{Name: "bank", Classes: []objc.ClassDef{{
		Name:    "Account",
		Layout:  objc.LayoutOf[Account](),
		Methods: []objc.MethodDef{deposit.Impl((*Account).Deposit)},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	return rt.Class("Account")
}

// A hook on a class runs for every instance, until it is removed.
func ExampleBefore1() {
	class := accountClass()
	remove, err := hook.Before1(class, deposit, func(a *Account, amount int) {
		fmt.Println("adding", amount, "to", a.Balance)
	})
	if err != nil {
		log.Fatal(err)
	}
	a := objc.New[Account](class)
	deposit.Send(a, 10)
	remove()
	fmt.Println(deposit.Send(a, 5))
	// Output:
	// adding 10 to 0
	// 15
}

// A hook on one object leaves the others alone.
func ExampleAfter1() {
	class := accountClass()
	watched, unwatched := objc.New[Account](class), objc.New[Account](class)
	remove, err := hook.After1(watched, deposit, func(_ *Account, amount, balance int) {
		fmt.Println(amount, "makes", balance)
	})
	if err != nil {
		log.Fatal(err)
	}
	defer remove()
	deposit.Send(watched, 10)
	deposit.Send(unwatched, 20)
	deposit.Send(watched, 30)
	// Output:
	// 10 makes 10
	// 30 makes 40
}

// An around hook decides whether the method runs, and with which arguments.
func ExampleAround1() {
	class := accountClass()
	remove, err := hook.Around1(class, deposit, func(a *Account, next objc.Sel1[int, int], amount int) int {
		if amount < 0 {
			return a.Balance
		}
		return next.Send(a, min(amount, 100))
	})
	if err != nil {
		log.Fatal(err)
	}
	defer remove()
	a := objc.New[Account](class)
	fmt.Println(deposit.Send(a, 500), deposit.Send(a, -1))
	// Output: 100 100
}
