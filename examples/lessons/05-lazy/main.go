// Lesson 5: lazy classes, +load and the linker. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("05-lazy") }
