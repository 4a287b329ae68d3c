/* What a name in a template stands for, and how names lead from one thing in the ledger to another. */
#pragma once

#include "ledger/ledger.h"

typedef enum { ITEM_NONE, ITEM_VALUE, ITEM_ENTITY, ITEM_MONTH, ITEM_ROW, ITEM_FINDING, ITEM_PLACE, ITEM_LIST } ItemKind;

/* A plain value; all that it points to belongs to the ledger or the index. All zero is none. */
typedef struct {
    ItemKind kind;
    Value value;
    Unit unit;
    const char *currency;
    union {
        const Figure *figure; /* of a value, or NULL */
        const Entity *entity; /* also of a month */
        const Series *series;
        const Finding *finding;
        const Place *place;
        GArray *list; /* Item, none of which is none; not changed once made */
    };
    guint number; /* the month, the row, or how many a list leaves out */
} Item;

/* Owns lists, and remembers what links to what, so that no lookup searches the ledger twice. */
typedef struct {
    const Ledger *ledger;
    GPtrArray *lists;
    GHashTable *by_kind; /* interned kind -> (owner, or NULL for all) -> list */
    guint64 work;        /* list items made and steps taken so far */
} Index;

Index *index_new(const Ledger *ledger);
void index_free(Index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Index, index_free)

/* The most list items and steps that one document may take. */
#define TEMPLATE_MOST_WORK 6000000

/* Counts so many against that limit. FALSE once it is passed. */
gboolean index_spend(Index *index, guint64 work);
/* Spends all there is, where another limit is passed: every walk then stops, and the document is refused. */
void index_exhaust(Index *index);
gboolean index_is_exhausted(const Index *index);

/* The kinds that index_all has beyond the ledger's own. */
#define INDEX_KINDS "finding input figure formula"
/* Everything of a kind; or with `owner`, its own findings, inputs or figures, or the entities that link to it. */
Item index_all(Index *index, const char *kind, const Entity *owner);
/* The rows of a series. */
Item index_series(Index *index, const char *id);

Item item_number(double number, Unit unit);
/* These give none for NULL, an empty text or a figure with no value. */
Item item_text(const char *text);
Item item_figure(const Figure *figure);
Item item_entity(const Entity *entity);
/* "yes", or none. */
Item item_truth(gboolean truth);

Item list_new(Index *index);
/* Adds nothing for none, and the items of a list one by one. */
void list_add(Index *index, Item list, Item item);
/* Anything but a list counts as a list of itself. */
guint list_length(Item list);
Item list_at(Item list, guint position);

/* Whether it is something: not none and not an empty list. 0 is something. */
gboolean item_exists(Item item);
/* NaN unless it is a number. */
double item_amount(Item item);
/* What it is known by when comparing: a value itself, an entity's key, a place as printed. */
Value item_identity(Item item);
/* The same as an interned text, or NULL. */
const char *item_token(Item item);

/* The names that item_member knows beyond the ledger's own. */
#define FIGURE_MEMBERS "id basis label column note line place formula owner included is_step lines sources"
#define MEMBER_NAMES                                                                                                   \
    FIGURE_MEMBERS                                                                                                     \
    " it none no_charts unpriced words all series count first second last more name key kind_name kind_title "         \
    "position has_error "                                                                                              \
    "by_month month items code severity message statement caution subject file"
/* One step along a path. `name` is interned. A step from a list is taken from each of its items. */
Item item_member(Index *index, Item item, const char *name);
/* Whether `name` is something that any figure has, such as its basis. */
gboolean figure_has_member(const char *name);
