"""The page's IndexedDB store. With no key, SHELF lists the keys; with a value, it writes."""

SHELF = """([key, value]) => new Promise(done => {
    indexedDB.open("patrec").onsuccess = ({target}) => {
        const shelf = target.result.transaction("shelf", "readwrite").objectStore("shelf");
        if (value) shelf.put(value, key);
        (key ? shelf.get(key) : shelf.getAllKeys()).onsuccess = ({target}) => done(target.result);
    };
})"""
