// Lesson 4: the step back in the bisection. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("04-bisection") }
