//! Every demand of a structure rule, kept and broken, with its evidence.

use super::*;
use crate::language::java::StructureRule;

const SHOP: &str = "package shop; import java.util.*;
public class Shop { public static void main(String[] a) { new Till().sell(new Pen()); new Book(); }
  static class Pen extends Base { Till till() { return null; } } }
interface Item { int price(); }
abstract class Base implements Item { public int price() { return Tax.rate(); } }
class Book implements Item, Comparable<Book> { public int price() { List<Shop> all = null; return 1; }
  public int compareTo(Book other) { return 0; } }
class Tax { static int rate() { java.util.function.Supplier<Object> it = Book::new; return 1; } }
class Till { enum Mode { OPEN } Mode mode; List<Item> sold; Tax first, second;
  void sell(Item item) { new Object() { boolean f() {
    return item instanceof Book; } }; } }";

const EVIDENCE: &str = "\
NO: The program does not use a class named Absent.
Item is an interface.
NO: Base is a class, and should be an interface.
NO: Item is an interface, and should be a class.
Pen implements Item.
Book implements Comparable.
NO: Till does not implement Item.
Item is implemented by Book and Pen.
NO: Item is implemented only by Book and Pen. The program should use 3 such classes.
Shop uses Till (Shop.java:2).
NO: Shop does not use a class named Tax.
NO: The main method is in Shop, not in a class of its own.
Item uses none of the program's other classes.
Till uses Book, Item and Tax and none of the program's other classes.
NO: Till uses Book (Shop.java:11) and Tax (in the field first), and should use only Item.
NO: Pen uses Base (Shop.java:3) and Till (in the method till), and should use none of the program's other classes.
Book uses Shop (in the method price).
Item does not depend on Till or Pen.
NO: Base uses Tax (Shop.java:5), which uses Book (Shop.java:8). Base should not depend on Book.
Till holds its Items in the field sold.
Till has 2 fields of type Tax.
NO: Till should hold 3 objects of type Tax, but has fields for only 2.
NO: Till has no field that holds a Book.
Pen has a method price.
NO: Pen has no method named cost, only price and till.";

#[test]
#[ignore = "needs a JDK"]
fn each_demand_is_kept_or_broken_with_its_evidence() {
    let build = try_build(&[("Shop.java", SHOP)], &Recipe::default()).unwrap();
    let names = |all: &str| Vec::from_iter(all.split_whitespace().map(str::to_owned));
    let check = |class: &str, set: &dyn Fn(&mut StructureRule)| {
        let mut rule = StructureRule {
            class: names(class).pop(),
            ..StructureRule::default()
        };
        set(&mut rule);
        assert_eq!(rule.demands().len(), 1);
        let evidence = build.check_structure(&rule).into_iter();
        String::from_iter(evidence.map(|it| it.unwrap_or_else(|why| format!("NO: {why}"))))
    };
    let holds = |class, held, least| {
        check(class, &|it| {
            (it.holds, it.holds_at_least) = (names(held).pop(), least)
        })
    };
    let found = [
        check("Absent", &|it| it.is_interface = Some(true)),
        check("item", &|it| it.is_interface = Some(true)),
        check("Base", &|it| it.is_interface = Some(true)),
        check("Item", &|it| it.is_interface = Some(false)),
        check("Pen", &|it| it.implements = names("Item").pop()),
        check("Book", &|it| it.implements = names("Comparable").pop()),
        check("Till", &|it| it.implements = names("Item").pop()),
        check("Item", &|it| it.implemented_by = Some(2)),
        check("Item", &|it| it.implemented_by = Some(3)),
        check("", &|it| it.uses = names("Till")),
        check("", &|it| it.uses = names("Tax")),
        check("", &|it| it.uses = names("Shop")),
        check("Item", &|it| it.uses_only = Some(names(""))),
        check("Till", &|it| {
            it.uses_only = Some(names("Item Tax Book Pen"))
        }),
        check("Till", &|it| it.uses_only = Some(names("Item"))),
        check("Pen", &|it| it.uses_only = Some(names(""))),
        check("Book", &|it| it.uses = vec!["Mall or Shop".into()]),
        check("Item", &|it| it.never_uses = names("Till Pen")),
        check("Base", &|it| it.never_uses = names("Book")),
        holds("Till", "Item", 3),
        holds("Till", "Tax", 2),
        holds("Till", "Tax", 3),
        holds("Till", "Book", 0),
        check("Pen", &|it| it.methods = names("price")),
        check("Pen", &|it| it.methods = names("cost")),
    ];
    assert_eq!(found.join("\n"), EVIDENCE);
}
