// Lesson 14: _cmd after a swizzle. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("14-cmd") }
