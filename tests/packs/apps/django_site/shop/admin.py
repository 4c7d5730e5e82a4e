from django.contrib import admin

from .models import Product


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["name", "price", "status", "featured"]
    search_fields = ["name"]
    list_per_page = 25
    ordering = ["id"]
    actions = ["put_on_sale"]

    @admin.action(description="Put on sale")
    def put_on_sale(self, request, queryset):
        self.message_user(request, f"{queryset.update(status='sale')} put on sale.", "success")
