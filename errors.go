package objc

import (
	"errors"
	"fmt"
)

// The causes of an [Error], for [errors.Is].
var (
	ErrInvalid      = errors.New("invalid argument")        // nil, a zero value, an empty name, or a thing of another runtime
	ErrNotFound     = errors.New("not found")               // no such class, protocol or image
	ErrExists       = errors.New("already exists")          // the name, method, property or protocol is there already
	ErrInUse        = errors.New("in use")                  // something still builds on the class or image
	ErrCycle        = errors.New("cycle")                   // among superclasses or protocols
	ErrLimit        = errors.New("limit exceeded")          // MaxDepth or MaxForwards
	ErrConflict     = errors.New("conflicting methods")     // refused by LoadStrict
	ErrUnrecognized = errors.New("unrecognized selector")   // no method, and nobody took the message
	ErrSignature    = errors.New("wrong signature")         // a function, argument or result of the wrong Go type
	ErrLayout       = errors.New("wrong struct")            // a receiver or a class of the wrong Go struct
	ErrNotObject    = errors.New("not a runtime object")    // a struct that was copied, or never allocated by New or Alloc
	ErrDeallocated  = errors.New("object was deallocated")  // its count reached zero
	ErrDisposed     = errors.New("class was destroyed")     // by Dispose or Unload
	ErrAssociation  = errors.New("association was refused") // by the owner, or by the policy
	ErrLoadFailed   = errors.New("+load failed")            // it panicked, or returned an error
)

// An Error is what the runtime returns, or panics with where a function has no
// error result. A call that finds several faults joins them with [errors.Join].
// It is a plain value: its text is fixed when it is made, and it holds no class.
type Error struct {
	Cause    error  // one of the Err values of this package
	Class    string // the class concerned, if any
	Selector string // the selector concerned, if any

	text    string
	wrapped error // the user's own error that led to this one
}

// Error returns the message, with a hint such as the nearest spelling of an unknown name.
func (e *Error) Error() string { return "objc: " + e.text }

func (e *Error) withHint(hint string) *Error {
	if hint != "" {
		e.text += " (" + hint + ")"
	}
	return e
}

// Unwrap returns the cause, and then any error of your own that led to this one,
// such as that of a failed +load.
func (e *Error) Unwrap() []error {
	if e.wrapped != nil {
		return []error{e.Cause, e.wrapped}
	}
	return []error{e.Cause}
}

func errorf(cause error, format string, args ...any) *Error {
	return &Error{Cause: cause, text: fmt.Sprintf(format, args...)}
}

// errorf returns an error about the class.
func (c *Class) errorf(cause error, format string, args ...any) *Error {
	e := errorf(cause, "%v: %s", c, fmt.Sprintf(format, args...))
	e.Class = c.Name()
	return e
}

// methodErrorf returns an error about a method, or a message to an instance.
func (c *Class) methodErrorf(selector string, cause error, format string, args ...any) *Error {
	if len(args) > 0 {
		format = fmt.Sprintf(format, args...)
	}
	return &Error{Cause: cause, Class: c.Name(), Selector: selector, text: methodName(c, nil, selector) + ": " + format}
}

// methodName spells a method as Objective-C does: +[Class(Category) selector].
func methodName(c *Class, category *Category, selector string) string {
	sign, owner := "-", c.Name()
	if c.IsMetaclass() {
		sign = "+"
	}
	if category != nil {
		owner = category.String()
	}
	return sign + "[" + owner + " " + selector + "]"
}

// must turns an error into a panic, for the calls that have no error result.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
