/* Puts the PDF together: its pages, fonts, logo, structure, particulars and attachment. */
#include "render/pdf/pdf.h"

#include "base/date.h"
#include "render/pdf/logo.h"
#include "render/pdf/write/content.h"
#include "render/pdf/write/structure.h"

#include <hpdf_pages.h>

#define ATTACHMENT_NAME "briefing.json"

/* libharu's later errors only follow from its first. */
static void keep_first_error(HPDF_STATUS error, HPDF_STATUS detail G_GNUC_UNUSED, void *data) {
    HPDF_STATUS *first = data;
    if (*first == HPDF_OK)
        *first = error;
}

static HPDF_Dict image_new(HPDF_Doc pdf, const Logo *logo, GBytes *samples, guint components) {
    HPDF_Dict image = HPDF_DictStream_New(pdf->mmgr, pdf->xref);
    gsize length = 0;
    const void *bytes = g_bytes_get_data(samples, &length);
    if (logo->jpeg) {
        image->filter = HPDF_STREAM_FILTER_DCT_DECODE;
        HPDF_Stream_Write(image->stream, bytes, length);
    } else {
        object_fill_stream(image, bytes, length);
    }
    HPDF_Dict_AddName(image, "Subtype", "Image");
    HPDF_Dict_AddNumber(image, "Width", logo->width);
    HPDF_Dict_AddNumber(image, "Height", logo->height);
    HPDF_Dict_AddNumber(image, "BitsPerComponent", 8);
    HPDF_Dict_AddName(image, "ColorSpace",
                      components == 1   ? "DeviceGray"
                      : components == 3 ? "DeviceRGB"
                                        : "DeviceCMYK");
    if (components == 4) /* a JPEG stores its inks inverted */
        object_add_numbers(image, "Decode", (double[]){1, 0, 1, 0, 1, 0, 1, 0}, 8);
    return image;
}

static void add_logo(HPDF_Doc pdf, HPDF_Dict resources, const Logo *logo) {
    HPDF_Dict image = image_new(pdf, logo, logo->samples, logo->components);
    if (logo->opacity)
        HPDF_Dict_Add(image, "SMask", image_new(pdf, logo, logo->opacity, 1));
    HPDF_Dict_Add(object_add_dictionary(resources, "XObject"), LOGO_RESOURCE, image);
}

static void add_pages(HPDF_Doc pdf, const Layout *layout, HPDF_Dict resources) {
    g_autoptr(Fonts) fonts = fonts_new();
    g_autofree HPDF_Page *pages = g_new(HPDF_Page, layout->pages->len);
    HPDF_Dict states = object_add_dictionary(resources, "ExtGState");
    for (guint i = 0; i < layout->pages->len; i++) {
        pages[i] = HPDF_AddPage(pdf);
        if (!pages[i])
            return;
        HPDF_Page_SetWidth(pages[i], layout->width);
        HPDF_Page_SetHeight(pages[i], layout->height);
        HPDF_Dict_Add(pages[i], "Resources", resources);
        g_autoptr(GString) content = content_write(layout->pages->pdata[i], layout->height, fonts, states);
        object_fill_stream(((HPDF_PageAttr)pages[i]->attr)->contents, content->str, content->len);
    }
    fonts_embed(fonts, pdf, object_add_dictionary(resources, "Font"));
    structure_write(layout, pdf, pages);
}

static void add_particulars(HPDF_Doc pdf, const Document *document) {
    int year, month, day;
    date_parts(document->date, &year, &month, &day);
    g_autofree char *date = g_strdup_printf("D:%04d%02d%02d120000Z", year, month, day);
    HPDF_SetInfoAttr(pdf, HPDF_INFO_CREATOR, "gpubrief " GPUBRIEF_VERSION);
    object_add_text(pdf->info, "Title", document->title);
    object_add_text(pdf->info, "Author", document->organisation);
    object_add_ascii(pdf->info, "CreationDate", date);
    object_add_ascii(pdf->catalog, "Lang", "en-GB");
    HPDF_Dict_AddBoolean(object_add_dictionary(pdf->catalog, "ViewerPreferences"), "DisplayDocTitle", HPDF_TRUE);
}

static void add_attachment(HPDF_Doc pdf, GBytes *attachment) {
    HPDF_Dict file = object_new_stream(pdf, g_bytes_get_data(attachment, NULL), g_bytes_get_size(attachment));
    HPDF_Dict_AddName(file, "Type", "EmbeddedFile");
    HPDF_Dict_AddName(file, "Subtype", "application/json");
    HPDF_Dict_AddNumber(object_add_dictionary(file, "Params"), "Size", g_bytes_get_size(attachment));
    HPDF_Dict specification = object_new(pdf, "Filespec");
    object_add_ascii(specification, "F", ATTACHMENT_NAME);
    object_add_text(specification, "UF", ATTACHMENT_NAME);
    object_add_text(specification, "Desc", "Every figure in this briefing, with its formula and its source");
    HPDF_Dict_Add(object_add_dictionary(specification, "EF"), "F", file);
    HPDF_Dict files = object_add_dictionary(object_add_dictionary(pdf->catalog, "Names"), "EmbeddedFiles");
    HPDF_Array names = object_add_array(files, "Names");
    HPDF_Array_Add(names, HPDF_String_New(pdf->mmgr, ATTACHMENT_NAME, NULL));
    HPDF_Array_Add(names, specification);
}

static GBytes *save(HPDF_Doc pdf) {
    if (HPDF_GetError(pdf) != HPDF_OK || HPDF_SaveToStream(pdf) != HPDF_OK)
        return NULL;
    HPDF_UINT32 length = HPDF_GetStreamSize(pdf);
    g_autofree HPDF_BYTE *bytes = g_malloc(length);
    HPDF_STATUS status = HPDF_ReadFromStream(pdf, bytes, &length);
    return status == HPDF_OK || status == HPDF_STREAM_EOF ? g_bytes_new_take(g_steal_pointer(&bytes), length) : NULL;
}

GBytes *pdf_render(const Document *document, GHashTable *drawings, const Theme *theme, Typesetter *typesetter,
                   GBytes *attachment, Problems *problems) {
    g_autoptr(Logo) logo = document->logo ? logo_read(document->logo, document->logo_place, problems) : NULL;
    if (document->logo && !logo)
        return NULL;
    g_autoptr(Layout) layout =
        layout_new(document, drawings, theme, typesetter, logo ? (double)logo->width / logo->height : 0);
    HPDF_STATUS error = HPDF_OK;
    HPDF_Doc pdf = HPDF_New(keep_first_error, &error);
    GBytes *bytes = NULL;
    if (pdf) {
        pdf->pdf_version = HPDF_VER_17;
        HPDF_Dict resources = object_new(pdf, NULL);
        add_particulars(pdf, document);
        if (logo)
            add_logo(pdf, resources, logo);
        add_pages(pdf, layout, resources);
        if (attachment)
            add_attachment(pdf, attachment);
        bytes = save(pdf);
        HPDF_Free(pdf);
    }
    if (!bytes)
        problems_add(problems, (Place){0},
                     "The PDF of %u pages could not be written (libharu error 0x%04lX). If the briefing is very long, "
                     "show fewer rows in its tables.",
                     layout->pages->len, error);
    return bytes;
}
