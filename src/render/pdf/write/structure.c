/* Writes the structure tree, the links of the contents and the bookmarks. */
#include "render/pdf/write/structure.h"

#include "base/text.h"

typedef struct {
    HPDF_Dict object;
    HPDF_Array kids;
    HPDF_Page page; /* of its first content */
} Element;

typedef struct {
    const Layout *layout;
    HPDF_Doc pdf;
    const HPDF_Page *pages;
    GHashTable *elements; /* Tag * to Element * */
    HPDF_Array parents;   /* keys, each followed by the element or elements that it leads back to */
    int next_key;
} Structure;

static HPDF_Dict add_element(Structure *structure, const Tag *tag, HPDF_Dict parent) {
    Element *element = g_new0(Element, 1);
    HPDF_Dict object = element->object = object_new(structure->pdf, NULL);
    g_hash_table_insert(structure->elements, (void *)tag, element);
    HPDF_Dict_AddName(object, "S", tag->role);
    HPDF_Dict_Add(object, "P", parent);
    object_add_text(object, "Alt", tag->alternative);
    if (tag->column_span > 1 || text_is(tag->role, "TH")) {
        HPDF_Dict attributes = object_add_dictionary(object, "A");
        HPDF_Dict_AddName(attributes, "O", "Table");
        if (tag->column_span > 1)
            HPDF_Dict_AddNumber(attributes, "ColSpan", tag->column_span);
        else
            HPDF_Dict_AddName(attributes, "Scope", "Column");
    }
    element->kids = object_add_array(object, "K");
    for (guint i = 0; tag->children && i < tag->children->len; i++)
        HPDF_Array_Add(element->kids, add_element(structure, tag->children->pdata[i], object));
    return object;
}

static HPDF_Dict add_reference(const Element *element, const char *type, HPDF_Page page) {
    HPDF_Dict reference = HPDF_Dict_New(page->mmgr);
    HPDF_Array_Add(element->kids, reference);
    HPDF_Dict_AddName(reference, "Type", type);
    HPDF_Dict_Add(reference, "Pg", page);
    return reference;
}

static void add_content(Element *element, HPDF_Page page, int mark) {
    if (!element->page) {
        element->page = page;
        HPDF_Dict_Add(element->object, "Pg", page);
    }
    if (element->page == page)
        HPDF_Array_AddNumber(element->kids, mark);
    else
        HPDF_Dict_AddNumber(add_reference(element, "MCR", page), "MCID", mark);
}

static void add_parent(Structure *structure, HPDF_Dict holder, const char *key, void *parent) {
    HPDF_Dict_AddNumber(holder, key, structure->next_key);
    HPDF_Array_AddNumber(structure->parents, structure->next_key++);
    HPDF_Array_Add(structure->parents, parent);
}

static void add_destination(const Structure *structure, HPDF_Dict holder, const Bookmark *bookmark) {
    HPDF_Array destination = object_add_array(holder, "Dest");
    HPDF_Array_Add(destination, structure->pages[bookmark->page]);
    HPDF_Array_AddName(destination, "XYZ");
    HPDF_Array_AddNumber(destination, 0);
    HPDF_Array_AddReal(destination, structure->layout->height - bookmark->y + 14);
    HPDF_Array_Add(destination, HPDF_Null_New(holder->mmgr));
}

static HPDF_Dict link_new(Structure *structure, const PageItem *item, const Element *element, HPDF_Page page) {
    double top = structure->layout->height - item->y;
    HPDF_Dict link = object_new(structure->pdf, "Annot");
    HPDF_Dict_AddName(link, "Subtype", "Link");
    object_add_numbers(link, "Rect", (double[]){item->x, top - item->height, item->x + item->width, top}, 4);
    object_add_numbers(link, "Border", (double[]){0, 0, 0}, 3);
    object_add_text(link, "Contents", item->target->title);
    add_destination(structure, link, layout_find(structure->layout, item->target));
    add_parent(structure, link, "StructParent", element->object);
    HPDF_Dict_Add(add_reference(element, "OBJR", page), "Obj", link);
    return link;
}

static void add_page(Structure *structure, const GArray *items, HPDF_Page page) {
    HPDF_Array owners = HPDF_Array_New(page->mmgr), links = NULL;
    add_parent(structure, page, "StructParents", owners);
    HPDF_Dict_AddName(page, "Tabs", "S");
    for (guint i = 0, marked = 0; i < items->len; i++) {
        const PageItem *item = &g_array_index(items, PageItem, i);
        if (!item->tag)
            continue;
        Element *element = g_hash_table_lookup(structure->elements, item->tag);
        if (item->kind == ITEM_LINK) {
            links = links ? links : object_add_array(page, "Annots");
            HPDF_Array_Add(links, link_new(structure, item, element, page));
        } else {
            add_content(element, page, marked++);
            HPDF_Array_Add(owners, element->object);
        }
    }
}

static void add_bookmarks(const Structure *structure) {
    HPDF_Outline section = NULL;
    for (guint i = 0; i < structure->layout->bookmarks->len; i++) {
        const Bookmark *bookmark = &g_array_index(structure->layout->bookmarks, Bookmark, i);
        gboolean major = bookmark->heading->level <= 1;
        HPDF_Outline outline = HPDF_CreateOutline(structure->pdf, major ? NULL : section, "", NULL);
        if (!outline)
            return;
        object_add_text(outline, "Title", bookmark->heading->title);
        add_destination(structure, outline, bookmark);
        section = major ? outline : section;
    }
}

void structure_write(const Layout *layout, HPDF_Doc pdf, const HPDF_Page *pages) {
    g_autoptr(GHashTable) elements = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    HPDF_Dict root = object_new(pdf, "StructTreeRoot");
    Structure structure = {layout, pdf, pages, elements,
                           object_add_array(object_add_dictionary(root, "ParentTree"), "Nums")};
    HPDF_Dict_Add(root, "K", add_element(&structure, layout->root, root));
    for (guint i = 0; i < layout->pages->len; i++)
        add_page(&structure, layout->pages->pdata[i], pages[i]);
    HPDF_Dict_AddNumber(root, "ParentTreeNextKey", structure.next_key);
    HPDF_Dict_Add(pdf->catalog, "StructTreeRoot", root);
    HPDF_Dict_AddBoolean(object_add_dictionary(pdf->catalog, "MarkInfo"), "Marked", HPDF_TRUE);
    add_bookmarks(&structure);
}
