package source_test

import (
	"fmt"
	"log"
	"os"

	"github.com/objc/objc"
	"github.com/objc/objc/source"
)

func Example() {
	program, err := source.Compile([]source.File{{Name: "main.m", Text: []byte(`
		@interface Dog : NSObject @end
		@implementation Dog
		- (void)speak { NSLog(@"%@ says woof", self.class); }
		@end
		int main() { [[Dog new] speak]; return 3; }`)}}, source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	rt := objc.NewRuntime()
	process, err := program.Start(rt, os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	status, err := process.Run()
	fmt.Println(status, err, rt.Class("Dog").Method("speak"))
	// Output:
	// Dog says woof
	// 3 <nil> -[Dog speak]
}
