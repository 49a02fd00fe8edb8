/** What page.cpp writes into the page. */
interface ReportData {
    title: string;
    kind: "pack" | "content" | "unity";
    /** A column for each field. `homes` indexes `bundles`; `needs` and `links` index these columns. */
    assets: {
        addresses: string[];
        sizes: number[];
        homes: number[];
        needs: number[][];
        links: number[][];
        // Each of the rest is absent if no asset has anything in it.
        keys?: string[][];
        labels?: string[][];
        totals?: (number | null)[];
        classes?: string[];
        cooked?: (Cooked | null)[];
    };
    bundles: { name: string; file: string | null; size: number; dependencies: string[] }[];
    duplicates: Waste & { groups: DuplicateGroup[]; proposals: SharingProposal[]; advice?: string };
    unused: { address: string; size: number }[];
    problems: Problem[];
    /** The formats that may hold references, and that no scanner read. An extension has its dot, or is empty. */
    unread: { extension: string; files: number }[];
    warnings: string[];
    errors: string[];
}

interface Cooked {
    cooker: string;
    /** Empty if it is the source's. */
    format: string;
    /** Zero for a further product of another asset's source. */
    source_size: number;
}

interface Problem {
    from: string;
    reference: string;
    resolved: string | null;
    allowed: boolean;
    /** The addresses that a stale reference may have meant. */
    meant?: string[];
    /** What else the command's warning says. */
    remark?: string;
}

interface Waste {
    wasted: number;
    download_saving?: number | null;
}

interface DuplicateGroup extends Waste {
    size: number;
    class?: string;
    subject?: string;
    movable: boolean;
    remedy?: string;
    copies: DuplicateCopy[];
}

interface DuplicateCopy {
    name: string;
    bundle: string;
    /** Of a Unity object, whose name is not one. */
    address?: string;
    pulled_in_by?: string[];
}

interface SharingProposal extends Waste {
    bundle: string;
    move: string[];
    shared_by: string[];
}

interface Asset {
    address: string;
    size: number;
    type: string;
    /** The other names that load it: its Addressables addresses, and then its GUID. */
    keys: string[];
    labels: string[];
    /** The plain bytes of every Unity object that loads with it. */
    total?: number;
    cooked?: Cooked;
    bundle: Bundle;
    needs: Asset[];
    links: Asset[];
    neededBy: Asset[];
    linkedFrom: Asset[];
}

interface Bundle {
    name: string;
    file: string | null;
    /** On disk. */
    size: number;
    /** The sum of its assets' sizes. */
    content: number;
    assets: Asset[];
    dependencies: Bundle[];
    dependants: Bundle[];
}

interface Box {
    x: number;
    y: number;
    width: number;
    height: number;
}

type Child = Node | string;

interface Column<Row> {
    title: string;
    /** Under the title. */
    unit?: string;
    /** In CSS. The columns that have none share what is left. */
    width?: string;
    cell: (row: Row) => Child;
    /** What to sort by. A column of numbers is right-aligned, and sorts the largest first. */
    number?: (row: Row) => number;
    text?: (row: Row) => string;
}
