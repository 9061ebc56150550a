package library

import (
	"fmt"
	"slices"

	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/machine"
)

// Supervise runs a part of the program, and ends the
// program as a Mac does if an exception gets out.
func (l *Library) Supervise(part func()) {
	thrown := l.Catch(part, func(word) bool { return true })
	if thrown == nil {
		return
	}
	message := "terminating due to uncaught exception of type nil"
	l.Catch(func() {
		if l.isKind(thrown.Object, "NSException") {
			l.callNamed("__handle_uncaught", thrown.Object)
			message = fmt.Sprintf("*** Terminating app due to uncaught exception '%s', reason: '%s'",
				l.describe(l.Send(thrown.Object, "name")), l.describe(l.Send(thrown.Object, "reason")))
		} else if thrown.Object != 0 {
			name := l.ClassOf(thrown.Object).Name()
			message = "*** Terminating app due to uncaught exception of class '" + name + "'"
		}
	}, func(word) bool { return true })
	l.Halt(&machine.Halt{Status: machine.Aborted, Message: message, Backtrace: thrown.Backtrace})
}

func (l *Library) callNamed(name string, args ...word) word {
	return l.Call(l.Function(l.Program.Function(name)), args...)
}

// Main calls main, and exits with its result.
func (l *Library) Main(args []string, destructors []*check.Func) {
	for _, f := range destructors {
		l.exits = append(l.exits, l.Handle(l.Function(f)))
	}
	l.argv = l.copyList(each(args, func(arg string) word { return l.NewCString(machine.Static, arg).Address() }), 0)
	l.exit(l.callNamed("main", word(len(args)), l.argv))
}

func (l *Library) exit(status word) {
	for len(l.exits) > 0 {
		last := l.exits[len(l.exits)-1]
		l.exits = slices.Delete(l.exits, len(l.exits)-1, len(l.exits))
		l.Call(l.FunctionAt(last))
	}
	l.Halt(&machine.Halt{Status: int(uint8(status))})
}

// Describe names a string or a number as a literal, and sends no message. It returns "" for any other object.
func (l *Library) Describe(r *machine.Region) string {
	switch v := r.Value.(type) {
	case *text:
		return fmt.Sprintf("@%q", v.String())
	case number:
		return "@" + v.String()
	}
	return ""
}
