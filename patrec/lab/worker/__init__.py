"""The lab as the page's worker sees it: text and bytes in and out."""
