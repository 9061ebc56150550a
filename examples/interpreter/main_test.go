package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func Example() {
	main()
	// Output:
	// Rex says woof!
	// 42 'Rex' nobody
	// Rex says WOOF!
	// Rex says ...!
	// Rex says ...! And he bites. / Fido says ...!
	// Rex will not fetch
	// Bit says yip / Fido says ...!
	// error: Dog has no method fetch
}

func TestAMistakeInAScriptIsAnError(t *testing.T) {
	for source, want := range map[string]string{
		`(print 1`:                 "missing )",
		`(print "a)`:               "not terminated",
		`()`:                       "starts with a word",
		`(print x)`:                "x is not defined",
		`(print)`:                  "too few operands",
		`(+ 1 "a")`:                "two integers",
		`(+ (new Integer) 1)`:      "two integers",
		`(new Object 1)`:           "init takes 0 arguments",
		`(class A nil)`:            "is no class",
		`(class A Object (def f))`: "want (def",
		`(undef Nil print)`:        "no such method of its own",
		`(extend 1 (def f () 1))`:  "is no instance",
		`(get name)`:               "is no instance",
		`(super)`:                  "outside a method",
		`(reopen Object (def f () (super))) (f 1)`: "Integer has no method f",
		`(reopen Nil (def f () (f self))) (f nil)`: "too deep",
	} {
		in, err := newInterpreter()
		require.NoError(t, err)
		require.ErrorContains(t, in.run(source), want, source)
	}
}
