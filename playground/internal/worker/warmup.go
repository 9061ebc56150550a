//go:build js && wasm

package main

import (
	"io"
	"time"

	"github.com/objc/objc/examples/lessons/project"
)

// warmUp uses the time before Run is pressed. A browser compiles a function of
// the wasm only once it has been called, WebKit only after many calls, and all
// the workers share the result.
func warmUp() {
	const enough = 60 * time.Millisecond
	for range 5 {
		start := time.Now()
		if err := exercise.Run(io.Discard).Err; err != nil {
			panic(err)
		}
		if time.Since(start) < enough {
			return
		}
	}
}

// exercise shares no selector with a student's program, whose lists it would otherwise reorder.
var exercise = project.Project{ARC: true, Trace: project.TraceMessages, Files: []project.File{{Name: "main.m", Text: `
// Predict: Nothing.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface WarmUp : NSObject
@property (copy) NSString *warmUp;
@end
@implementation WarmUp
@end
@implementation WarmUp (More)
+ (void)load {}
- (id)warmUp { return [NSString stringWithFormat:@"%s %u", __func__, 1u]; }
@end
int main(void) {
	WarmUp *w = [WarmUp new];
	objc_setAssociatedObject(w, "key", w.warmUp, OBJC_ASSOCIATION_COPY);
	for (int i = 0; i < 2; i++) NSLog(@"%d %@", i, w.warmUp);
	[w addObserver:w forKeyPath:@"warmUp" options:0 context:NULL];
	[w removeObserver:w forKeyPath:@"warmUp"];
	[NSInvocation invocationWithMethodSignature:[w methodSignatureForSelector:@selector(warmUp)]];
	@try { [w performSelector:@selector(warmUpMissing)]; } @catch (NSException *e) {}
}
`}}}
