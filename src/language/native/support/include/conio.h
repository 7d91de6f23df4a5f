/* Stands in for the Windows header that reads single keys. */
#ifndef TESTPLAN_CONIO_H
#define TESTPLAN_CONIO_H
#include <stdio.h>
#include <testplan.h>

/* A program that looks at no key only pauses, so that its window stays open. */
#ifdef TESTPLAN_KEYS_ARE_PAUSES
static __inline__ int getch(void) { return '\r'; }
static __inline__ int getche(void) { return '\r'; }
#else
static __inline__ int getch(void) { return testplan_key(); }
static __inline__ int getche(void) { return testplan_key(); }
#endif
static __inline__ int kbhit(void) { return testplan_key_is_down(); }
static __inline__ int putch(int letter) { return putchar(letter); }
#define _getch getch
#define _getche getche
#define _kbhit kbhit
#define _putch putch
#endif
