/** What page.cpp writes into the page. */
interface ReportData {
    title: string;
    kind: "pack" | "content" | "unity";
    /** A column for each field. `homes` indexes `bundles`; `needs` and `links` index these columns. */
    assets: { addresses: string[]; sizes: number[]; homes: number[]; needs: number[][]; links: number[][] };
    bundles: { name: string; file: string | null; size: number; dependencies: string[] }[];
    duplicates: Waste & { groups: DuplicateGroup[]; proposals: SharingProposal[]; advice?: string };
    unused: { address: string; size: number }[];
    problems: { from: string; reference: string; resolved: string | null; allowed: boolean }[];
    warnings: string[];
    errors: string[];
}

interface Waste {
    wasted: number;
    download_saving?: number | null;
}

interface DuplicateGroup extends Waste {
    size: number;
    class?: string;
    movable: boolean;
    remedy?: string;
    copies: { name: string; bundle: string; pulled_in_by?: string[] }[];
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
    cell: (row: Row) => Child;
    /** What to sort by. A column of numbers is right-aligned, and sorts the largest first. */
    number?: (row: Row) => number;
    text?: (row: Row) => string;
}
